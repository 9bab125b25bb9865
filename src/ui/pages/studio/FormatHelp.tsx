import { Fragment, useState, type ReactNode } from 'react';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { useWords } from '../../platform/words/language.ts';

export function FormatHelp(): ReactNode {
  const { format } = useWords().studio;
  const { fences, directives } = useWords().editor;
  const [open, setOpen] = useState(false);
  const section = (title: string, meanings: Record<string, string>, prefix = ''): ReactNode => (
    <>
      <h3>{title}</h3>
      <dl className="studio-format" tabIndex={0}>
        {Object.entries(meanings).map(([written, meaning]) => (
          <Fragment key={written}>
            <dt>
              <code>{prefix + written}</code>
            </dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </>
  );
  return (
    <>
      <button type="button" className="quiet small studio-help" onClick={() => setOpen(true)}>
        {format.title}
      </button>
      {open && (
        <Dialog title={format.title} className="studio-dialog" onClose={() => setOpen(false)}>
          <p>{format.lead}</p>
          {section(format.fences, fences, '```')}
          {section(format.inSteps, { ...format.lines, ...directives })}
          {section(format.inGoal, format.facts)}
        </Dialog>
      )}
    </>
  );
}
