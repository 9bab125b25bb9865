import { useMemo, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { isTooLarge } from '../../../lesson/limits.ts';
import { editBetween, withLineFeeds } from '../../panels/editor/offsets.ts';
import { navigate, recordAddress } from '../../platform/address/route.ts';
import { environment } from '../../platform/environment/environment.ts';
import { createDrafts, type Draft } from './drafts.ts';

/** This browser's drafts. They outlive a visit to another page even with no storage. */
export const shelf = createDrafts(() => (!environment.stores ? undefined : localStorage));

addEventListener('storage', shelf.refresh);
addEventListener('pageshow', shelf.refresh);
addEventListener('beforeunload', (event) => {
  if (shelf.store.getState().unsaved.size > 0) event.preventDefault();
});

export function addressOf(kind: Draft['kind'], id: string): string {
  return `#/studio/${kind === 'lesson' ? 'draft' : 'paste'}/${id}`;
}

export function openText(kind: Draft['kind'], text: string, how?: 'replace'): void {
  navigate(addressOf(kind, shelf.add(kind, withLineFeeds(text))), how);
}

export function newestFirst(drafts: ReadonlyMap<string, Draft>): [string, Draft][] {
  return [...drafts].sort(([, a], [, b]) => b.edited - a.edited);
}

const FEW_CHARACTERS = 20;

/** The share of a text that an edit must replace to count as writing over it. */
const MOST = { article: 0.5, lesson: 0.8 };

function writesOver(kind: Draft['kind'], before: string, after: string): boolean {
  const { from, to } = editBetween(before, after);
  return to - from > Math.max(before.length * MOST[kind], FEW_CHARACTERS);
}

export interface OpenDraft {
  readonly id: string | undefined;
  readonly draft: Draft | undefined;
  readonly notice: 'too-large' | 'forked' | undefined;
  readonly setText: (text: string) => void;
  readonly change: (changes: Partial<Draft>) => void;
}

/** With no ID, the draft comes into being with its first text. */
export function useDraft(kind: Draft['kind'], firstId: string | undefined): OpenDraft {
  // A new object at each refusal renders the editor again, which takes the refused edit back.
  const [{ id, notice }, setOpen] = useState<Pick<OpenDraft, 'id' | 'notice'>>({
    id: firstId,
    notice: undefined,
  });
  const latestId = useRef(id);
  const draft = useStore(shelf.store, ({ drafts }) => drafts.get(id ?? ''));

  // These keep their identity, so that the markers made with them last through the typing.
  const actions = useMemo(() => {
    function moveTo(next: string | undefined, forked = false): void {
      if (next !== latestId.current)
        recordAddress(next ? addressOf(kind, next) : '#/studio/paste', 'replace');
      latestId.current = next;
      setOpen((last) => ({
        id: next,
        notice: forked || last.notice === 'forked' ? 'forked' : undefined,
      }));
    }

    function change(changes: Partial<Draft>): void {
      const before = latestId.current;
      const after = before && shelf.change(before, changes);
      moveTo(after, after !== before);
    }

    function setText(text: string): void {
      const before = shelf.store.getState().drafts.get(latestId.current ?? '')?.text;
      if (isTooLarge(text)) return setOpen((last) => ({ ...last, notice: 'too-large' }));
      const lost = before !== undefined && writesOver(kind, before, text);
      if (before === undefined || (lost && kind === 'article'))
        return moveTo(text === '' ? undefined : shelf.add(kind, text));
      change({ text });
      // Undo would bring it back, but not after a reload.
      if (lost) shelf.keepCopy(before);
    }

    return { setText, change };
  }, [kind]);

  return { id, draft, notice, ...actions };
}
