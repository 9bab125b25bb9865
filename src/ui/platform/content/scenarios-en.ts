export const files = import.meta.glob<string>('../../../../scenarios/en/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
