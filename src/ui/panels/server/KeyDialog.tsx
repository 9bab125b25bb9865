import { useCallback, useState, type ReactNode } from 'react';
import type { KeyRef } from '../../../engine/events.ts';
import { quoteArgument } from '../../../transcript/quote.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';
import { openValue } from '../../stage/engine/engine.ts';
import './key-dialog.css';

/** A key's whole name and value, as they were when it was opened. */
export function KeyDialog({ opened, onClose }: { opened: KeyRef; onClose: () => void }): ReactNode {
  const { server, terminal } = useWords();
  const [scene] = useState(useStage().frame.scene);
  const [pages, setPages] = useState(1);
  const { value: whole, retry } = useLoad(
    useCallback(() => openValue(scene, opened, pages), [scene, opened, pages]),
  );
  return (
    <Dialog title={server.whole} className="key-dialog" onClose={onClose}>
      <dl>
        <dt>{server.columns[0]}</dt>
        <dd>{quoteArgument(opened.key)}</dd>
        <dt>{server.columns[2]}</dt>
        <dd aria-busy={!whole && !retry}>
          {whole && (whole.lines.join('\n') || <span className="muted">{server.missing}</span>)}
        </dd>
      </dl>
      {retry && <LoadFailure retry={retry} />}
      {whole?.folded && (
        <button type="button" className="button" onClick={() => setPages(pages + 1)}>
          {terminal.showMore}
        </button>
      )}
    </Dialog>
  );
}
