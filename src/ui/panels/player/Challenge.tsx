import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Goal } from '../../../lesson/lesson.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { lazyPart } from '../../platform/kit/load.tsx';
import { reveal } from '../../platform/kit/reveal.ts';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';
import { Inlines, Prose } from '../prose/Prose.tsx';
import './challenge.css';

const Why = lazyPart(async () => (await import('./Why.tsx')).Why);

export function Conditions({ goal }: { goal: Goal }): ReactNode {
  const { challenge } = useWords();
  const { scene, verdict } = useStage().frame;
  const verdicts = verdict?.conditions ?? [];
  // A reason that the page opens with must not scroll the title and the count away.
  const [opening] = useState(scene);
  const met = verdicts.filter(({ status }) => status === 'met').length;
  return (
    <div className="goal">
      <h2>
        <Icon name="flag" /> {challenge.goal}
        <span className="muted" role="status">
          {challenge.tally(met, goal.conditions.length)}
        </span>
      </h2>
      <ul>
        {goal.conditions.map(({ label }, index) => {
          const { status = 'unmet', why } = verdicts[index] ?? {};
          return (
            <li key={index} data-status={status}>
              <span className="option-mark" role="img" aria-label={challenge[status]}>
                {status === 'met' && <Icon name="check" />}
                {status === 'unsure' && '?'}
              </span>
              <div>
                <Inlines content={label} />
                <div aria-live="polite">{why && <Why why={why} isNews={scene !== opening} />}</div>
              </div>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Hints({ goal, onSolution }: { goal: Goal; onSolution: () => void }): ReactNode {
  const { challenge } = useWords();
  const [shown, setShown] = useState(0);
  const more = shown < goal.hints.length;
  const hints = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (shown > 0) reveal(hints.current, '.side');
  }, [shown]);
  return (
    <div ref={hints} className="hints">
      <div className="stack" aria-live="polite">
        {goal.hints.slice(0, shown).map((hint, index) => (
          <div key={index} className="notice">
            <Prose blocks={hint} />
          </div>
        ))}
      </div>
      {(more || goal.solution.length > 0) && (
        <button
          type="button"
          className="button small"
          onClick={more ? () => setShown(shown + 1) : onSolution}
        >
          {more ? challenge.hint(shown + 1, goal.hints.length) : challenge.solution}
        </button>
      )}
    </div>
  );
}
