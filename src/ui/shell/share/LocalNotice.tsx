import type { ReactNode } from 'react';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useWords } from '../../platform/words/language.ts';
import { isLocalHost } from './target.ts';

/** On localhost, says that an address works only here, and how to get one that others can open. */
export function LocalNotice({ audience }: { audience: 'class' | 'readers' }): ReactNode {
  const { local } = useWords().share;
  return (
    isLocalHost(location.hostname) && (
      <Notice>
        <p>{audience === 'class' ? local.class(<code>multi-exec --host</code>) : local.readers}</p>
      </Notice>
    )
  );
}
