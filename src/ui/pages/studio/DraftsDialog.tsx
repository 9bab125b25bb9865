import { useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { navigate } from '../../platform/address/route.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Draft } from './drafts.ts';
import { nameOf } from './files.ts';
import { addressOf, newestFirst, shelf } from './shelf.ts';

function Row({ id, draft, current }: { id: string; draft: Draft; current: boolean }): ReactNode {
  const language = useLanguage();
  const { list, paste } = useWords().studio;
  const [erasing, setErasing] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  const { kind, deleted, edited } = draft;
  const name = nameOf(draft.text) || list.untitled;
  const time = new Date(edited).toLocaleString(language, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
  });
  const facts = [deleted && list.deleted, kind === 'article' && paste.original, time];

  function erase(): void {
    if (!erasing) return setErasing(true);
    row.current?.closest('dialog')?.querySelector('button')?.focus();
    shelf.erase(id);
  }

  // A deleted draft keeps its place and its button, so that undoing is one more press.
  return (
    <li ref={row} data-deleted={deleted}>
      <button
        type="button"
        className="quiet studio-draft"
        aria-current={current}
        disabled={deleted}
        onClick={() => navigate(addressOf(kind, id))}
      >
        <b>{name}</b>
        <small>{facts.filter(Boolean).join(' · ')}</small>
      </button>
      {deleted && (
        <button
          type="button"
          className="button small"
          onClick={erase}
          onBlur={() => setErasing(false)}
        >
          {erasing ? list.confirm : list.erase}
        </button>
      )}
      <button
        type="button"
        className="button small"
        aria-label={`${deleted ? list.restore : list.delete}: ${name}`}
        onClick={() => shelf.change(id, { deleted: !deleted, edited })}
      >
        {deleted ? list.restore : list.delete}
      </button>
    </li>
  );
}

interface DraftsDialogProps {
  current: string | undefined;
  onClose: () => void;
}

export function DraftsDialog({ current, onClose }: DraftsDialogProps): ReactNode {
  const text = useWords().studio;
  const { drafts } = useStore(shelf.store);
  const [atOpening] = useState(drafts);
  const all = newestFirst(drafts);
  const rows = (deleted: boolean): ReactNode[] =>
    all
      .filter(([id]) => (atOpening.get(id)?.deleted ?? false) === deleted)
      .map(([id, draft]) => <Row key={id} id={id} draft={draft} current={id === current} />);
  const bin = rows(true);

  function close(): void {
    onClose();
    if (current && drafts.get(current)?.deleted !== false) navigate('#/studio', 'replace');
  }

  return (
    <Dialog title={text.drafts} className="studio-dialog" onClose={close}>
      <p className="muted">{text.list.lead}</p>
      <ul className="studio-drafts">{rows(false)}</ul>
      {bin.length > 0 && (
        <details>
          <summary>{text.list.bin(bin.length)}</summary>
          <ul className="studio-drafts">{bin}</ul>
        </details>
      )}
    </Dialog>
  );
}
