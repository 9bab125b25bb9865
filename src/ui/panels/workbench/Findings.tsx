import type { ReactNode } from 'react';
import type { Judgement, Move, Search } from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';
import { describeSize } from '../../../messages/describe-lab.ts';
import {
  describeAssumptions,
  describeFailures,
  SEARCH_WORDS,
} from '../../../messages/describe-search.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { ErrorMessage, Mark, WarningMessage } from '../verdict/Verdict.tsx';
import { Endings } from './Endings.tsx';

const MAX_WARNINGS = 3;

function Headline({ result }: { result: Search }): ReactNode {
  const text = useWords();
  const shared = SEARCH_WORDS[useLanguage()];
  const { search: words, code } = useWords().lab;
  const { verdict, stopped, orders, failing, runaway, warnings } = result;
  if (stopped) {
    return (
      <>
        <p>
          <b>{words.partial}</b> {shared.stopped[stopped]}{' '}
          {stopped !== 'error' && words.soFar(orders, failing)}
        </p>
        {runaway && stopped !== 'error' && warnings.length === 0 && (
          <p>
            <b>{code.where(text.client(runaway.client), runaway.line)}</b>
            {shared.runaway}
          </p>
        )}
      </>
    );
  }
  const safe = verdict === 'safe';
  return (
    <p className="lab-headline">
      <Mark good={safe} /> <b>{safe ? words.safe(orders) : words.broken(orders, failing)}</b>
    </p>
  );
}

interface FindingsProps {
  scenario: Scenario;
  judgement: Judgement;
  /** Absent once the code has changed. */
  onReplay: ((moves: readonly Move[]) => void) | undefined;
}

/** What the search found at the size that decides the verdict. */
export function Findings({ scenario, judgement, onReplay }: FindingsProps): ReactNode {
  const language = useLanguage();
  const { search: words } = useWords().lab;
  const { verdict, trials, deciding } = judgement;
  const { search, size } = deciding;
  const [first = deciding] = trials;
  const safeSearches = verdict === 'solved' ? trials.map((trial) => trial.search) : [];
  const notes = [
    ...describeFailures(search, language),
    ...describeAssumptions(safeSearches, language),
  ];
  return (
    <>
      {first !== deciding && (
        <p>{words.passesOnly(describeSize(first.size, language), describeSize(size, language))}</p>
      )}
      <Headline result={search} />
      {search.error && <ErrorMessage error={search.error} />}
      {search.warnings.slice(0, MAX_WARNINGS).map((warning, index) => (
        <WarningMessage key={index} warning={warning} />
      ))}
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {!search.error && <Endings {...{ scenario, onReplay }} endings={search.endings} />}
    </>
  );
}
