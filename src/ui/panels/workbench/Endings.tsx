import { useState, type ReactNode } from 'react';
import type { OrderEnding, Move } from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';
import { demandsIn } from '../../../lab/source/demands.ts';
import { SEARCH_WORDS } from '../../../messages/describe-search.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { Mark, valuesText } from '../verdict/Verdict.tsx';

const FIRST_ENDINGS = 6;
const MORE_ENDINGS = 50;

interface EndingsProps {
  scenario: Scenario;
  endings: readonly OrderEnding[];
  /** Absent once the code has changed, since these orders belong to the old code. */
  onReplay: ((moves: readonly Move[]) => void) | undefined;
}

/** The final values that orders reach. Each replays an order that ends so. */
export function Endings({ scenario, endings, onReplay }: EndingsProps): ReactNode {
  const { search: words } = useWords().lab;
  const language = useLanguage();
  const [limit, setLimit] = useState(FIRST_ENDINGS);
  const shown = endings.slice(0, limit);
  const values = shown.map(valuesText);
  // With no good values to compare them to, bad ones do not show what is wrong.
  const somePass = shown.some(({ holds }) => holds);
  // The language may have changed since the search.
  const labels = new Map(demandsIn(scenario.check.text).map(({ line, label }) => [line, label]));
  if (endings.length === 0) return null;

  return (
    <>
      <ul className="lab-endings" aria-label={words.finalValues}>
        {shown.map(({ holds, stuck, unmet, orders, moves }, index) => {
          const reached = values[index] ?? '';
          const unique = values.indexOf(reached) === values.lastIndexOf(reached);
          const valuesSayAll = somePass && reached && unique;
          const why = unmet.map(({ line, label }) => labels.get(line) ?? label).join(' ');
          return (
            <li key={index}>
              <button
                type="button"
                title={words.replayEnding}
                aria-disabled={!onReplay}
                onClick={() => onReplay?.(moves)}
              >
                <Mark good={holds} label={holds ? words.passes : words.failsMark} />
                <span>
                  <code>{reached}</code>{' '}
                  {stuck.length > 0 ? words.someoneStuck : !reached && words.noValues}
                </span>
                <span className="lab-orders"> ({words.orders(orders)}) </span>
                {why && !valuesSayAll && <small>{SEARCH_WORDS[language].unmet + why}</small>}
              </button>
            </li>
          );
        })}
      </ul>
      {endings.length > limit && (
        <button
          type="button"
          className="quiet small"
          onClick={() => setLimit(limit + MORE_ENDINGS)}
        >
          {words.moreEndings(Math.min(endings.length - limit, MORE_ENDINGS))}
        </button>
      )}
    </>
  );
}
