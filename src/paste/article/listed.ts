import type { WrittenReply } from '../../transcript/transcript.ts';
import type { ArticleLine } from './lines.ts';
import type { CommandPiece } from './pieces.ts';
import { isRawValue, LISTS, readReplyLine } from './replies.ts';

/** The replies of several commands, printed together under the last, if there is one for each. */
export function listedReplies(
  below: Iterable<ArticleLine>,
  commands: readonly CommandPiece[],
  values: ReadonlySet<string>,
): { claims: WrittenReply[]; lines: number } | undefined {
  const claims: { line: number; text: string }[] = [];
  let lines = 0;
  let queued = false;
  // Bare numbers may be the page's line numbers.
  let shaped = false;
  for (const line of below) {
    const reply = readReplyLine(line.text, values);
    const text = reply?.text ?? line.text.trim();
    if (text === '' || (!reply && !isRawValue(text, values))) break;
    lines++;
    shaped ||= reply !== undefined;
    queued ||= text.includes('QUEUED');
    const last = claims.at(-1);
    // Raw output leaves an EXEC's results unnumbered.
    const goesOn = reply?.numbered
      ? !text.startsWith('1) ')
      : queued && claims.length === commands.length;
    if (last && goesOn) last.text += `\n${text}`;
    else claims.push({ line: line.number, text });
  }
  const mayBeOneList =
    !queued && LISTS.test(commands.at(-1)?.argv[0] ?? '') && !claims.at(-1)?.text.startsWith('1) ');
  return shaped && claims.length === commands.length && !mayBeOneList
    ? { claims, lines }
    : undefined;
}
