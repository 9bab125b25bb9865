import type { History } from '../../platform/history/history.ts';
import { saveText } from '../../platform/history/typing.ts';
import {
  isDraft,
  latestOf,
  newId,
  type Draft,
  type Version,
} from '../../platform/history/version.ts';

export type MendChoice = Draft['mends'][number];

const PREFIX = 'draft/';

export function draftIn(versions: readonly Version[], id: string | undefined): Draft | undefined {
  const content = latestOf(versions, `${PREFIX}${id}`)?.content;
  return content && isDraft(content) ? content : undefined;
}

/** Each draft as it now stands, by its ID, the last edited first. */
export function draftsIn(versions: readonly Version[]): [string, Draft][] {
  const drafts = new Map<string, Draft>();
  for (const { work, content } of versions.toReversed())
    if (isDraft(content)) drafts.set(work.slice(PREFIX.length), content);
  return [...drafts].sort(([, a], [, b]) => b.edited - a.edited);
}

/** Gives the new draft's ID, or that of a draft which has this very text. */
export function addDraft(history: History, kind: Draft['kind'], text: string): string {
  const [id = newId(), same] =
    draftsIn(history.store.getState().versions).find(
      ([, draft]) => draft.kind === kind && draft.text === text,
    ) ?? [];
  const mends = same?.mends ?? [];
  saveText(history, PREFIX + id, { kind, text, mends, edited: Date.now(), deleted: false });
  return id;
}

export function changeDraft(history: History, id: string, changes: Partial<Draft>): void {
  const draft = draftIn(history.store.getState().versions, id);
  if (draft)
    saveText(history, PREFIX + id, { ...draft, edited: Date.now(), deleted: false, ...changes });
}

export function versionsOfDraft(versions: readonly Version[], id: string): Version[] {
  return versions.filter(({ work }) => work === PREFIX + id);
}
