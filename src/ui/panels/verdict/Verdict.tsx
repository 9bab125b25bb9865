import type { ReactNode } from 'react';
import { describeProgramError, describeWarning } from '../../../messages/describe-lab.ts';
import type { ProgramError, ProgramWarning, Verdict } from '../../../lab/index.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { SEARCH_WORDS } from '../../../messages/describe-search.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { shorten } from '../../stage/describe.ts';
import './verdict.css';

export function ErrorMessage({ error }: { error: ProgramError }): ReactNode {
  const text = useWords();
  const { code } = useWords().lab;
  const { author, line } = error;
  const name = typeof author === 'number' ? text.client(author) : code.authors[author];
  return (
    <p className="lab-error">
      <b>{code.where(name, line)}</b>
      {shorten(describeProgramError(error, useLanguage()), 400)}
    </p>
  );
}

export function WarningMessage({ warning }: { warning: ProgramWarning }): ReactNode {
  const { client, lab } = useWords();
  return (
    <p>
      <b>{lab.code.where(client(warning.author), warning.line)}</b>
      {describeWarning(warning, useLanguage())}
    </p>
  );
}

export function valuesText({ values }: Verdict): string {
  const pairs = values.map(({ name, value }) => (name ? `${name} = ${value}` : value));
  return shorten(pairs.join(', '), 200);
}

/** A tick or a cross. Without a label, the words beside it say the same. */
export function Mark({ good, label }: { good: boolean; label?: string }): ReactNode {
  return (
    <span className="lab-mark" data-good={good} role={label && 'img'} aria-label={label}>
      <Icon name={good ? 'check' : 'close'} />
    </span>
  );
}

/** Why an order failed. */
export function Reasons({ verdict }: { verdict: Verdict }): ReactNode {
  const { scheduler } = useWords().lab;
  const language = useLanguage();
  return (
    <>
      {verdict.stuck.length > 0 && <p>{shorten(scheduler.stuck(verdict.stuck), 200)}</p>}
      {verdict.unmet.map(({ line, label }) => (
        <p key={line}>
          <b>{SEARCH_WORDS[language].unmet}</b>
          {label}
        </p>
      ))}
    </>
  );
}
