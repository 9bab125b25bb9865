import { Fragment, useState, type ReactNode } from 'react';
import { CASE_LINES, formOf } from '../../../lesson/grammar.ts';
import { GOAL_HELP } from '../../../messages/goal-help.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';

function renamed<Word extends string>(
  meanings: Record<Word, string>,
  spell: (word: Word) => string,
): Record<string, string> {
  return Object.fromEntries(
    (Object.keys(meanings) as Word[]).map((word) => [spell(word), meanings[word]]),
  );
}

export function FormatHelp(): ReactNode {
  const { format } = useWords().studio;
  const { fences, directives } = useWords().editor;
  const goals = GOAL_HELP[useLanguage()];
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
          {section(goals.inGoal, {
            '- …': goals.condition,
            ...renamed(goals.links, (link) => `${link} …`),
            'not …': goals.not,
          })}
          {section(goals.factsTitle, renamed(goals.facts, formOf))}
          {section(goals.optionsTitle, goals.options)}
          {section(goals.inCases, {
            '- …': goals.case,
            ...renamed(goals.caseLines, (line) => CASE_LINES[line]),
          })}
        </Dialog>
      )}
    </>
  );
}
