import { useCallback, useMemo, useRef, useState, type ReactNode } from 'react';
import type { EditorHandle } from '../../panels/editor/CodeEditor.tsx';
import { PlainEditor } from '../../panels/editor/PlainEditor.tsx';
import { useTitle } from '../../platform/address/title.ts';
import { loadArities } from '../../platform/content/command-table.ts';
import { isLong } from '../../platform/content/long-text.ts';
import { startOfLine } from '../../platform/content/offsets.ts';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { playInWorker } from '../../stage/engine/engine.ts';
import { useDraft } from './open-draft.ts';
import { PasteReport } from './PasteReport.tsx';
import { Preview } from './Preview.tsx';
import { readReport, type Report } from './report.ts';
import { useSettled } from './settled.ts';
import { StudioLayout } from './StudioLayout.tsx';
import './paste.css';

const START = { step: 0 };

export function ArticleEditor({ id }: { id: string | undefined }): ReactNode {
  const { paste } = useWords().studio;
  const open = useDraft('article', id);
  const pasted = open.draft?.text ?? '';
  const mends = open.draft?.mends;
  const editor = useRef<EditorHandle>(null);
  const latest = useRef<Report>(undefined);
  const [highlight, setHighlight] = useState<{ pasted: string; lines: readonly number[] }>();
  const settled = useSettled(pasted);
  const read = useCallback(async () => {
    if (settled.trim() === '') return null;
    // Reading holds up the page, which must first have said so.
    if (isLong(settled))
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const commands = await loadArities();
    latest.current = await readReport(settled, mends ?? [], playInWorker, commands, latest.current);
    return { ...latest.current, mends };
  }, [settled, mends]);
  const { value: report, retry } = useLoad(read);
  useTitle(paste.title);

  const stale = report?.text !== pasted || report.mends !== mends;
  const reading = report?.reading;
  const playable = reading?.readable ? reading : undefined;
  const markers = useMemo(
    () => [...(reading?.problems ?? []), ...(playable?.differences ?? [])],
    [reading, playable],
  );

  function goTo(line: number, lines?: readonly number[]): void {
    setHighlight(lines && { pasted, lines });
    const end = pasted.indexOf('\n', startOfLine(pasted, line));
    editor.current?.select(startOfLine(pasted, line), end < 0 ? pasted.length : end);
  }

  const preview = playable ? (
    <Preview key={open.id} lesson={playable.lesson} markdown={playable.markdown} bookmark={START} />
  ) : (
    <p className="paste-waiting muted">{paste.stageEmpty}</p>
  );
  return (
    <StudioLayout
      kind="article"
      {...{ open, preview }}
      markdown={stale ? undefined : playable?.markdown}
    >
      <div className="paste-source" data-own-keys>
        <h2>{pasted ? paste.original : paste.title}</h2>
        <div className="editor">
          <PlainEditor
            ref={editor}
            label={paste.label}
            placeholder={paste.placeholder}
            value={pasted}
            onChange={open.setText}
            markers={markers}
            highlighted={highlight?.pasted === pasted ? highlight.lines : undefined}
          />
        </div>
      </div>
      {retry && <LoadFailure retry={retry} />}
      <PasteReport
        report={report ?? undefined}
        stale={stale}
        busy={stale && !retry && isLong(pasted)}
        onGoTo={goTo}
        onMends={(chosen) => open.change({ mends: chosen })}
      >
        {pasted === '' && (
          <>
            <p>{paste.lead}</p>
            <p>
              <button type="button" className="button" onClick={() => open.setText(paste.example)}>
                {paste.tryExample}
              </button>
            </p>
          </>
        )}
      </PasteReport>
    </StudioLayout>
  );
}
