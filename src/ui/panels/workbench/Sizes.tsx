import type { ReactNode } from 'react';
import type { Trial } from '../../../lab/index.ts';
import { sameSize, type Size } from '../../../lab/scenario.ts';
import { describeSize } from '../../../messages/describe-lab.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { Mark } from '../verdict/Verdict.tsx';

interface SizesProps {
  sizes: readonly Size[];
  /** Those of the present code. */
  trials: readonly Trial[];
}

/** What "Solved" needs, and how much of it the last search showed. */
export function Sizes({ sizes, trials }: SizesProps): ReactNode {
  const language = useLanguage();
  const { search: words } = useWords().lab;
  return (
    <div className="lab-sizes">
      <p>{words.needs}</p>
      <ul>
        {sizes.map((size, index) => {
          const verdict = trials.find((trial) => sameSize(trial.size, size))?.search.verdict;
          const good = verdict === 'safe';
          return (
            <li key={index}>
              {!verdict || verdict === 'unknown' ? (
                <span className="lab-untried" role="img" aria-label={words.notShown} />
              ) : (
                <Mark good={good} label={good ? words.passes : words.failsMark} />
              )}
              {describeSize(size, language)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
