declare module 'virtual:command-table' {
  const table: import('./command-table.ts').CommandTable;
  export default table;
}
