import type { Arities } from '../parsed-text.ts';
import type { ArticleLine } from './lines.ts';
import { hasPlainPrompt, readPrompt } from './prompts.ts';
import { readTyped } from './typed.ts';

const SCRIPT_LINES = 100;
const OPENS_SCRIPT = /^(?:eval(?:_ro)?|script load)\s+(["'])/i;

/** The lines after `at` that belong to the script which it opens. */
function restOfScript(lines: readonly ArticleLine[], at: number, commands: Arities): string[] {
  const { text: first = '', row } = lines[at] ?? {};
  if (row || !/eval|script/i.test(first)) return [];
  const written = readPrompt(first, commands)?.rest ?? first.trim();
  const quote = OPENS_SCRIPT.exec(written)?.[1];
  if (!quote || readTyped(written, commands).argv) return [];
  const later = [];
  for (const { text } of lines.slice(at + 1, at + 1 + SCRIPT_LINES)) {
    if (hasPlainPrompt(text, commands)) break;
    later.push(text);
    if (text.replace(/\\./g, '').split(quote).length % 2 === 1) continue;
    return readTyped([written, ...later].join('\n'), commands).argv ? later : [];
  }
  return [];
}

/** Authors spread a script over several lines, though redis-cli wants it on one. */
export function joinScripts(lines: readonly ArticleLine[], commands: Arities): ArticleLine[] {
  let next = 0;
  return lines.flatMap((line, at) => {
    if (at < next) return [];
    const later = restOfScript(lines, at, commands);
    next = at + 1 + later.length;
    return later.length > 0 ? { ...line, text: [line.text, ...later].join('\n') } : line;
  });
}
