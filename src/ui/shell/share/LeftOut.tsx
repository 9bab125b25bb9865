import type { ReactNode } from 'react';
import { REDACTED } from '../../../passwords/words.ts';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useWords } from '../../platform/words/language.ts';
import type { Published } from './publish.ts';

/** Says how what is shared differs from what the page holds. */
export function LeftOut({ published }: { published: Published }): ReactNode {
  const { leftOut } = useWords().share;
  const { undone, redacted } = published;
  return (
    (undone > 0 || redacted) && (
      <Notice>
        <p>
          {undone > 0 && leftOut.steps(undone)}
          {redacted && leftOut.passwords(<code>{REDACTED}</code>)}
        </p>
      </Notice>
    )
  );
}
