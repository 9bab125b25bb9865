import { splitSections } from '../lesson/fences.ts';
import { unescapeMarkdown } from '../paste/markdown-text.ts';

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
