import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import type { Shortfall } from '../../../lesson/verdict.ts';
import { explainShortfall } from '../../../messages/describe-verdict.ts';
import { reveal } from '../../platform/kit/reveal.ts';
import { useLanguage } from '../../platform/words/language.ts';
import { Inlines } from '../prose/Prose.tsx';

/** Why a condition does not hold, with the case that a script failed. */
export function Why({ why, isNews }: { why: Shortfall; isNews: boolean }): ReactNode {
  const { summary, rows, advice } = explainShortfall(why, useLanguage());
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isNews) reveal(box.current, '.side');
  }, [isNews, why.step, why.kind]);
  return (
    <div ref={box} className="why" data-kind={why.kind}>
      <p>
        <Inlines content={summary} />
      </p>
      {rows.length > 0 && (
        <dl>
          {rows.map(({ name, content }) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <Inlines content={content} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
      {advice && <p className="muted">{advice}</p>}
    </div>
  );
}
