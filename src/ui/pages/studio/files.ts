import { splitSections } from '../../../lesson/fences.ts';
import { MAX_LESSON_BYTES } from '../../../lesson/limits.ts';
import { unescapeMarkdown } from '../../../paste/markdown-text.ts';
import { download } from '../../platform/kit/download.ts';
import { fileName } from '../../platform/kit/file-name.ts';

export type FileTrouble = 'too-large' | 'not-text';

const MAX_NAME = 60;

/** Its first heading, or else its first line. Only the start of the text is read. */
export function nameOf(text: string): string {
  const start = text.slice(0, 4000);
  const prose = splitSections(start, []).flatMap((part) =>
    part.type === 'passage' ? part.lines : [],
  );
  const line = prose.find((one) => /^ {0,3}#+ +\S/.test(one)) ?? prose.find(Boolean) ?? '';
  const name = unescapeMarkdown(line.replace(/^[ #]+/, '').replace(/(?<!\\)`/g, '')).trim();
  return Array.from(name).slice(0, MAX_NAME).join('');
}

export function saveLesson(markdown: string): void {
  download(
    fileName(nameOf(markdown).toLowerCase(), 'md'),
    new Blob([markdown], { type: 'text/markdown' }),
  );
}

export async function readFile(file: File): Promise<{ text: string } | { trouble: FileTrouble }> {
  if (file.size > MAX_LESSON_BYTES) return { trouble: 'too-large' };
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()) };
  } catch {
    return { trouble: 'not-text' };
  }
}
