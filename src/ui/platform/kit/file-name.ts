export function fileName(title: string, extension: string): string {
  const words = title.match(/[\p{L}\p{N}]+/gu)?.join('-') ?? 'multi-exec';
  return `${Array.from(words).slice(0, 50).join('')}.${extension}`;
}
