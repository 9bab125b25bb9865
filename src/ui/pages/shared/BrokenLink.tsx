import type { ReactNode } from 'react';
import { useTitle } from '../../platform/address/title.ts';
import { Notice } from '../../platform/kit/Notice.tsx';
import { SiteOnly } from '../../platform/kit/SiteOnly.tsx';
import { useWords } from '../../platform/words/language.ts';

export function BrokenLink({ reason }: { reason: string }): ReactNode {
  const { nav } = useWords();
  const { cannotOpen } = useWords().shared;
  useTitle(cannotOpen);
  return (
    <div className="page">
      <h1>{cannotOpen}</h1>
      <Notice failure>{reason}</Notice>
      <SiteOnly>
        <p>
          <a className="button primary" href="#/course">
            {nav.course}
          </a>
        </p>
      </SiteOnly>
    </div>
  );
}
