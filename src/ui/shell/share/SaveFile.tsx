import type { ReactNode } from 'react';
import { withHeading } from '../../../paste/markdown.ts';
import { download } from '../../platform/kit/download.ts';
import { fileName } from '../../platform/kit/file-name.ts';
import { useWords } from '../../platform/words/language.ts';
import type { Showing } from '../../stage/context.ts';
import { useWritten } from './useWritten.tsx';

function SaveButton({ showing, markdown }: { showing: Showing; markdown: string }): ReactNode {
  const text = useWords().export;
  const save = (): void =>
    download(fileName(showing.title, 'md'), new Blob([markdown], { type: 'text/markdown' }));
  return (
    <div className="row">
      <button type="button" className="button primary" onClick={save}>
        {text.saveFile}
      </button>
      <p className="muted">{text.opensWith(<code>multi-exec run</code>)}</p>
    </div>
  );
}

function SaveRun({ showing }: { showing: Showing }): ReactNode {
  const { untitled } = useWords().export;
  const title = showing.title || untitled;
  const [markdown, notices] = useWritten(showing, ({ transcript }) =>
    withHeading(title, transcript),
  );
  return (
    <>
      {markdown && <SaveButton showing={showing} markdown={markdown} />}
      {notices}
    </>
  );
}

/** Offers as a lesson file what is too long for a link. */
export function SaveFile({ showing }: { showing: Showing }): ReactNode {
  const { source } = showing;
  return source?.kind === 'markdown' ? (
    <SaveButton showing={showing} markdown={source.markdown} />
  ) : (
    <SaveRun showing={showing} />
  );
}
