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
  /** The version of the same work that came next. */
  readonly next: Version | undefined;
}

const EXCERPT_LINES = 3;
const EXCERPT_LENGTH = 300;

/** `versions` are newest first, and so are the rows. */
export function rowsOf(versions: readonly Version[]): HistoryRow[] {
  const newer = new Map<string, Version>();
  return versions.flatMap((version) => {
    const next = newer.get(version.work);
    newer.set(version.work, version);
    return isBlank(version) ? [] : { version, next };
  });
}

export function labelOf(content: WorkContent): Label {
  return content.kind === 'detour' ? (content.departure?.kind ?? 'detour') : content.kind;
}

export function titleOf({ work, content }: Version): string {
  if (isDraft(content)) return nameOf(content.text);
  if (content.kind === 'sandbox') return '';
  // Release 1.0 kept no title with a scenario's code.
  return content.title || (/^lab\/([\w-]+)$/.exec(work)?.[1] ?? '');
}

/** A run's actions, a line each, without the time that passed by itself. */
export function shownText(content: WorkContent): string {
  return isRun(content)
    ? content.transcript.replace(/^@idle .*\n/gm, '').trimEnd()
    : textOf(content);
}

export function countSteps(content: RunContent): number {
  const actions = shownText(content).match(/^(?!@pipeline|@end)./gm)?.length ?? 0;
  return actions - (content.kind === 'detour' ? (content.setup ?? 0) : 0);
}

/** The few lines that tell a version from the others: a run's last, or those that the next text changed. */
export function excerptOf({ version: { content }, next }: HistoryRow): string {
  const text = shownText(content);
  if (isRun(content))
    return text
      .split('\n')
      .slice(-EXCERPT_LINES)
      .map((line) => line.slice(0, EXCERPT_LENGTH))
      .join('\n');
  const changed = next ? editBetween(text, textOf(next.content)).from : 0;
  const start = Math.max(
    text.slice(0, changed).lastIndexOf('\n') + 1,
    changed - EXCERPT_LENGTH / 5,
  );
  return text
    .slice(start, start + EXCERPT_LENGTH)
    .split('\n')
    .filter((line) => line.trim())
    .slice(0, EXCERPT_LINES)
    .join('\n');
}
