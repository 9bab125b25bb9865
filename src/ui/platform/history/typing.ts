// Which earlier texts an edit leaves in the history: all that had something which is now gone, but for slips.

import { editBetween, type Edit } from '../content/offsets.ts';
import type { History } from './history.ts';
import { latestOf, textOf, type WorkContent, type Version } from './version.ts';

/** How many of the characters just typed can be taken back unrecorded. An input method does so for every word. */
const SLIP = 24;
/** An input method commits a few characters at once. More than this was pasted. */
const KEYSTROKE = 8;
/** What an input method puts in place of the letters typed: other letters, or the same ones parted. */
const COMPOSED = /[^!-&(-~]/;

interface Typing {
  /** The stretch that has just been typed. */
  readonly from: number;
  readonly to: number;
  /** Text has only been removed since a version was kept, so that one has all of this. */
  readonly shrunk: boolean;
  /** The text before the deletions that have passed for slips so far. */
  readonly whole?: WorkContent | undefined;
}

/** Known only of what this tab has written. Nothing is taken for a slip in any other version. */
const typingOf = new WeakMap<Version, Typing>();

function follow(typing: Typing | undefined, { from, to, text }: Edit): Typing & { keep: boolean } {
  const end = from + text.length;
  const typed = text.length <= KEYSTROKE && !text.includes('\n');
  const within = typing && from >= typing.from && to <= typing.to;
  const slip = within && typed && (to - from <= (text === '' ? 1 : 0) || COMPOSED.test(text));
  const keep = to > from && !slip && !typing?.shrunk;
  const shrunk = text === '' && (keep || typing?.shrunk === true);
  const start = slip ? typing.from : from;
  return { keep, shrunk, from: typed ? Math.max(start, end - SLIP) : end, to: end };
}

/** Saves a draft or a scenario's code as it now stands. */
export function saveText(history: History, work: string, content: WorkContent): Version {
  const before = latestOf(history.store.getState().versions, work);
  const text = textOf(content);
  const edit = editBetween(before ? textOf(before.content) : '', text);
  const last = before && typingOf.get(before);
  const { keep, ...typing } = follow(last, edit);
  // A deletion that goes on past a slip keeps all that it took.
  if (keep && last?.whole) history.save(work, last.whole, (earlier) => earlier === before);
  const version = history.save(
    work,
    content,
    (earlier) =>
      earlier.work === work && ((earlier === before && !keep) || textOf(earlier.content) === text),
  );
  const isSlip = edit.text === '' && edit.to > edit.from && !typing.shrunk;
  typingOf.set(version, {
    ...typing,
    whole: isSlip ? (last?.whole ?? before?.content) : undefined,
  });
  return version;
}
