import { useState, type ReactNode } from 'react';
import { nameOf } from '../../../export/name.ts';
import { navigate } from '../../platform/address/route.ts';
import { savedWork, useVersions } from '../../platform/history/saved-work.ts';
import type { Draft } from '../../platform/history/version.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { EraseButton } from '../../platform/kit/EraseButton.tsx';
import { HistoryLink } from '../../platform/kit/SavingNotice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { changeDraft, draftsIn, versionsOfDraft } from './drafts.ts';
import { addressOf } from './open-draft.ts';

function Row({ id, draft, current }: { id: string; draft: Draft; current: boolean }): ReactNode {
  const language = useLanguage();
  const { list, paste } = useWords().studio;
  const versions = versionsOfDraft(useVersions(), id);
  const { kind, deleted, edited } = draft;
  const name = nameOf(draft.text) || list.untitled;
  const time = new Date(edited).toLocaleString(language, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric',
  });
  const facts = [deleted && list.deleted, kind === 'article' && paste.original, time];

  // A deleted draft keeps its place and its button, so that undoing is one more press.
  return (
    <li data-deleted={deleted}>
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
        <EraseButton
          question={list.eraseQuestion(name, versions.length)}
          onErase={() => savedWork.erase(versions)}
        >
          {list.erase}
        </EraseButton>
      )}
      <button
        type="button"
        className="button small"
        aria-label={`${deleted ? list.restore : list.delete}: ${name}`}
        onClick={() => changeDraft(savedWork, id, { deleted: !deleted, edited })}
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
  const all = draftsIn(useVersions());
  const drafts = new Map(all);
  const [atOpening] = useState(drafts);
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
      <p className="muted">
        {text.list.lead} <HistoryLink />
      </p>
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
