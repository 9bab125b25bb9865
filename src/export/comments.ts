import { splitSections } from '../lesson/fences.ts';
import { LINE_BREAK } from '../transcript/lines.ts';

/** Authors take text back by commenting it out. Lines keep their numbers, and the format's marker stays. */
export function withoutComments(markdown: string): string {
  const comments = splitSections(markdown, []).filter(
    (section) =>
      section.type === 'comment' && !/^\s*multi-exec\s+\S+\s+\d+\s*$/i.test(section.text),
  );
  if (comments.length === 0) return markdown;
  const lines = markdown.split(LINE_BREAK);
  for (const { line } of comments) {
    let at = line - 1;
    while (!lines[at]?.includes('-->')) lines[at++] = '';
    lines[at] = lines[at]?.replace(/^.*?-->\s*/s, '') ?? '';
  }
  return lines.join('\n');
}
