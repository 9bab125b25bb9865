import { createReadStream } from 'node:fs';
import { MAX_LESSON_BYTES } from '../lesson/limits.ts';
import { CliError } from './failure.ts';

export function nameOf(file: string): string {
  return file === '-' ? 'stdin' : file;
}

/** Stops at the limit, since standard input may never end. */
export async function readInput(file: string): Promise<string> {
  const subject = nameOf(file);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const stream: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
  let text = '';
  let bytes = 0;
  try {
    for await (const chunk of stream) {
      bytes += chunk.length;
      if (bytes > MAX_LESSON_BYTES) break;
      text += decoder.decode(chunk, { stream: true });
    }
    if (bytes <= MAX_LESSON_BYTES) return text + decoder.decode();
  } catch (problem) {
    const { code = '' } = problem as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new CliError({ cause: 'file-missing', subject });
    if (problem instanceof TypeError) throw new CliError({ cause: 'file-not-text', subject });
    throw new CliError({ cause: 'file-unreadable', subject, code });
  }
  throw new CliError({ cause: 'file-too-large', subject });
}
