declare module 'virtual:command-table' {
  const table: import('./command-table.ts').CommandTable;
  export default table;
}

declare module 'virtual:command-hints' {
  const hints: import('./command-table.ts').CommandHints;
  export default hints;
}
