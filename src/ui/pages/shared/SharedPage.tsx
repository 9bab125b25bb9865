import { useCallback, type ReactNode } from 'react';
import { isScenario } from '../../../lab/scenario-fences.ts';
import { readPayload } from '../../../link/link.ts';
import type { Route } from '../../platform/address/route.ts';
import { lazyPart, useLoad } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { BrokenLink } from './BrokenLink.tsx';
import { SharedBanner } from './SharedBanner.tsx';
import { SharedRunPlayer } from './SharedPlayer.tsx';

const SharedLesson = lazyPart(async () => (await import('./SharedLesson.tsx')).SharedLesson);
const ScenarioPlayer = lazyPart(
  async () => (await import('../../panels/workbench/ScenarioPlayer.tsx')).ScenarioPlayer,
);

function Opened({ payload, route }: { payload: string; route: Route }): ReactNode {
  const { failures } = useWords().shared;
  const { value: shared } = useLoad(useCallback(() => readPayload(payload), [payload]));
  if (!shared) return null;
  if (typeof shared === 'string') return <BrokenLink reason={failures[shared]} />;
  if (shared.kind === 'run') return <SharedRunPlayer run={shared} route={route} />;
  if (!isScenario(shared.markdown)) return <SharedLesson shared={shared} route={route} />;
  return (
    <>
      <SharedBanner markdown={shared.markdown} />
      <ScenarioPlayer markdown={shared.markdown} />
    </>
  );
}

/** `#/s/PAYLOAD`, and `#/s/PAYLOAD/STEP` once the reader has moved. */
export function SharedPage({ route }: { route: Route }): ReactNode {
  const payload = route.path[1] ?? '';
  return <Opened key={payload} payload={payload} route={route} />;
}
