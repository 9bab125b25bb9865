import { memo, useId, useMemo, useState, type ReactNode } from 'react';
import { savedWork } from '../../platform/history/saved-work.ts';
import { isDraft, isRun, textOf } from '../../platform/history/version.ts';
import { CopyButton } from '../../platform/kit/CopyButton.tsx';
import { EraseButton } from '../../platform/kit/EraseButton.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { fromStored } from '../../stage/stored-run.ts';
import { canOpen, opensElsewhere, restore } from './restore.ts';
import { excerptOf, labelOf, movedStep, shownText, stepLines, type HistoryRow } from './rows.ts';

/** What release 1.0 left undated is only numbered. */
const EARLIEST_DATE = Date.UTC(2020, 0);

export const VersionRow = memo(function VersionRow(row: HistoryRow & { title: string }): ReactNode {
  const { history: words, erase } = useWords();
  const language = useLanguage();
  const [whole, setWhole] = useState(false);
  const nameId = useId();
  const { version, next } = row;
  const { content, saved } = version;
  const text = shownText(content);
  const excerpt = excerptOf(row);
  const moved = movedStep(content);
  const damaged = useMemo(() => isRun(content) && !fromStored(content), [content]);
  const facts = [
    saved > EARLIEST_DATE &&
      new Date(saved).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium' }),
    isRun(content) ? words.steps(stepLines(content).length) : words.characters(text.length),
    moved && words.moved(moved),
    next && words.earlier,
    isDraft(content) && content.deleted && words.deleted,
  ];
  return (
    <li className="panel version" aria-labelledby={nameId}>
      <div id={nameId} className="version-name">
        <h2>
          <span className="tag">{words.labels[labelOf(content)]}</span> {row.title}
        </h2>
        <small className="muted">{facts.filter(Boolean).join(' · ')}</small>
      </div>
      <pre data-whole={whole || undefined} tabIndex={whole ? 0 : undefined}>
        {whole ? text : excerpt}
      </pre>
      {!canOpen(version) && <small className="muted">{words.noScenario}</small>}
      {damaged && <small className="muted">{words.unplayable}</small>}
      <div className="row">
        {!damaged && (canOpen(version) || next) && (
          <button type="button" className="button small primary" onClick={() => restore(version)}>
            {opensElsewhere(version) ? words.toSandbox : words.restore}
          </button>
        )}
        <button
          type="button"
          className="button small"
          aria-expanded={whole}
          onClick={() => setWhole(!whole)}
        >
          {whole ? words.showLess : words.showAll}
        </button>
        <CopyButton content={textOf(content)} />
        <EraseButton question={words.eraseOne} onErase={() => savedWork.erase([version])}>
          {erase.button}
        </EraseButton>
      </div>
    </li>
  );
});
