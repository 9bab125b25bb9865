import { nameOf } from '../../../export/name.ts';
import { editBetween } from '../../platform/content/offsets.ts';
import {
  isBlank,
  isDraft,
  isRun,
  textOf,
  type WorkContent,
  type RunContent,
  type Version,
} from '../../platform/history/version.ts';

export type Label = 'sandbox' | 'detour' | 'what-if' | 'attempt' | 'lesson' | 'article' | 'code';

export interface HistoryRow {
  readonly version: Version;
  /** The versions of the same work on either side. */
  readonly next: Version | undefined;
  readonly previous: Version | undefined;
}

const EXCERPT_LINES = 3;
const EXCERPT_LENGTH = 300;

/** `versions` are newest first, and so are the rows. */
export function rowsOf(versions: readonly Version[]): HistoryRow[] {
  const neighbours = (list: readonly Version[]): (Version | undefined)[] => {
    const seen = new Map<string, Version>();
    return list.map((version) => {
      const neighbour = seen.get(version.work);
      seen.set(version.work, version);
      return neighbour;
    });
  };
  const [newer, older] = [neighbours(versions), neighbours(versions.toReversed()).reverse()];
  return versions.flatMap((version, at) =>
    isBlank(version) ? [] : { version, next: newer[at], previous: older[at] },
  );
}

export function labelOf(content: WorkContent): Label {
  if (isRun(content) && content.whatIf) return 'what-if';
  return content.kind === 'detour' ? (content.departure?.kind ?? 'detour') : content.kind;
}

/** `builtIn` has the titles of the lessons and scenarios in the page's language, by their work. */
export function titleOf({ work, content }: Version, builtIn?: ReadonlyMap<string, string>): string {
  if (isDraft(content)) return nameOf(content.text);
  return content.kind === 'sandbox' ? '' : (builtIn?.get(work) ?? content.title);
}

/** A run's actions, a line each, without the time that passed by itself. */
export function shownText(content: WorkContent): string {
  return isRun(content)
    ? content.transcript.replace(/^@idle .*\n/gm, '').trimEnd()
    : textOf(content);
}

/** A line for each numbered step among the first `count` actions. */
export function stepLines(content: RunContent, count?: number): string[] {
  const actions = content.transcript.match(/^(?!@pipeline|@end).+/gm) ?? [];
  const setup = content.kind === 'detour' ? content.setup : 0;
  return actions.slice(setup, count).filter((line) => !line.startsWith('@idle '));
}

export function movedStep(content: WorkContent): number | undefined {
  return isRun(content) && content.whatIf
    ? stepLines(content, content.whatIf.moved + 1).length
    : undefined;
}

/** The few lines that tell a version from the others: a run's last or moved step, or what an edit changed. */
export function excerptOf({ version: { content }, next, previous }: HistoryRow): string {
  if (isRun(content)) {
    const moved = movedStep(content);
    return stepLines(content)
      .slice(0, moved && moved + 1)
      .slice(-EXCERPT_LINES)
      .map((line) => line.slice(0, EXCERPT_LENGTH))
      .join('\n');
  }
  const text = textOf(content);
  const other = next ?? previous;
  const changed = other ? editBetween(text, textOf(other.content)).from : 0;
  const start = Math.max(
    text.slice(0, changed).lastIndexOf('\n') + 1,
    changed - EXCERPT_LENGTH / 5,
  );
  const linesFrom = (offset: number): string[] =>
    text
      .slice(offset, offset + EXCERPT_LENGTH)
      .split('\n')
      .filter((line) => line.trim() && !line.startsWith('<!-- multi-exec'));
  const lines = linesFrom(start);
  return (lines.length > 0 ? lines : linesFrom(0)).slice(0, EXCERPT_LINES).join('\n');
}
