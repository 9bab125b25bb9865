import { useCallback, useEffect, type ReactNode } from 'react';
import { readPayload } from '../../../link/link.ts';
import { handOver } from '../../platform/address/handover.ts';
import type { Route } from '../../platform/address/route.ts';
import { useLoad } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { BrokenLink } from './BrokenLink.tsx';

/** Not the sandbox, whose run no link may replace. */
const TAKERS = ['lesson', 'lab', 's'];

/** `#/with/PAYLOAD/PAGE` opens a lesson or a scenario with the commands that were typed in its embed. */
export function CarriedPage({ route }: { route: Route }): ReactNode {
  const { failures } = useWords().shared;
  const { value: read } = useLoad(
    useCallback(async () => {
      const [, payload = '', ...page] = route.path;
      const shared = await readPayload(payload);
      if (typeof shared === 'string') return shared;
      if (shared.kind !== 'run' || !TAKERS.includes(page[0] ?? '')) return 'not-a-link';
      const { start, actions, clients } = shared;
      return { page, run: { start, actions, clients, position: actions.length } };
    }, [route]),
  );
  useEffect(() => {
    if (typeof read === 'object')
      handOver(`#/${read.page.join('/')}`, { run: read.run }, 'replace');
  }, [read]);
  return typeof read === 'string' && <BrokenLink reason={failures[read]} />;
}
