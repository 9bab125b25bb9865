export const files = import.meta.glob<string>('../../../../scenarios/zh-CN/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
