import { useRef, useState, type ReactNode } from 'react';
import type { Move, Search } from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { LoadFailure } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { CrowdDialog } from '../crowd/CrowdDialog.tsx';
import { ErrorMessage, Mark } from '../verdict/Verdict.tsx';
import { Endings } from './Endings.tsx';
import type { Searching } from './search.ts';
import './search-panel.css';

function Headline({ result }: { result: Search }): ReactNode {
  const text = useWords();
  const { search: words, code } = useWords().lab;
  const { verdict, stopped, orders, failing, runaway } = result;
  if (stopped) {
    return (
      <>
        <p>
          <b>{words.partial}</b> {words.stopped[stopped]}{' '}
          {stopped !== 'error' && words.soFar(orders, failing)}
        </p>
        {runaway && stopped !== 'error' && (
          <p>
            <b>{code.where(text.client(runaway.client), runaway.line)}</b>
            {words.runaway}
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

interface SearchPanelProps {
  scenario: Scenario;
  search: Searching;
  runnable: boolean;
  /** The number of clients for which the scenario asks a proof. */
  goal: number;
  onReplay: (moves: readonly Move[]) => void;
}

/** "Try every order" and its verdict. */
export function SearchPanel({
  scenario,
  search,
  runnable,
  goal,
  onReplay,
}: SearchPanelProps): ReactNode {
  const { search: words, crowd, cancel } = useWords().lab;
  const [crowding, setCrowding] = useState(false);
  const starter = useRef<HTMLButtonElement>(null);
  const { state, stale } = search;
  const running = state.phase === 'running';
  const result = state.phase === 'done' ? state.result : undefined;
  const shortest = stale ? undefined : result?.shortest;
  const safe = result?.verdict === 'safe';
  const rollsDice = scenario.programs.some(({ text }) => text.includes('Math.random'));

  return (
    <section className="search-panel" aria-label={words.title}>
      <div className="row">
        <button
          ref={starter}
          type="button"
          className="button primary"
          aria-disabled={running || !runnable}
          onClick={() => !running && runnable && search.start()}
        >
          {words.start}
        </button>
        <button
          type="button"
          className="button"
          aria-disabled={!runnable}
          onClick={() => {
            if (!running) return setCrowding(runnable);
            search.cancel();
            starter.current?.focus({ preventScroll: true });
          }}
        >
          {running ? cancel : crowd.open}
        </button>
      </div>
      {state.phase === 'idle' && <p className="muted">{words.invitation}</p>}
      {state.phase === 'unloaded' && <LoadFailure retry={search.start} />}
      <div
        className="lab-verdict"
        role="status"
        data-verdict={stale ? 'stale' : (result?.verdict ?? state.phase)}
      >
        {running && <p>{words.running}</p>}
        {stale && (result || state.phase === 'hung') && <p className="lab-stale">{words.stale}</p>}
        {state.phase === 'hung' && (
          <>
            <b>{words.partial}</b>
            <ErrorMessage error={state.error} />
          </>
        )}
        {result && (
          <>
            <Headline result={result} />
            {result.error && <ErrorMessage error={result.error} />}
            {result.stuck > 0n && <p>{words.stuck(result.stuck)}</p>}
            {result.sleepOutlastsLock && <p>{words.sleepOutlastsLock}</p>}
            {safe && !stale && rollsDice && <p>{words.oneSeed}</p>}
            {safe && result.assumesPromptHolders && <p>{words.promptHolders}</p>}
            {safe && !stale && scenario.clients < goal && <p>{words.tooFew(goal)}</p>}
            {!result.error && (
              <Endings
                scenario={scenario}
                endings={result.endings}
                onReplay={stale ? undefined : onReplay}
              />
            )}
          </>
        )}
      </div>
      {running && (
        <div className="lab-progress">
          <progress aria-label={words.running} />
          {state.progress && words.progress(state.progress.states, state.progress.depth)}
        </div>
      )}
      {shortest && (shortest.length > 0 || !result?.error) && (
        <button type="button" className="button" onClick={() => onReplay(shortest)}>
          <Icon name="play" /> {result?.error ? words.replayError : words.replay}
        </button>
      )}
      {crowding && <CrowdDialog scenario={scenario} onClose={() => setCrowding(false)} />}
    </section>
  );
}
