import { nameOf } from '../../../export/name.ts';
import { MAX_LESSON_BYTES } from '../../../lesson/limits.ts';
import { download } from '../../platform/kit/download.ts';
import { fileName } from '../../platform/kit/file-name.ts';

export type FileTrouble = 'too-large' | 'not-text';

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
