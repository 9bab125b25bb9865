import { useRef, useState, type ReactNode } from 'react';
import type { Move } from '../../../lab/index.ts';
import type { Scenario, Size } from '../../../lab/scenario.ts';
import { describeSize } from '../../../messages/describe-lab.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { LoadFailure } from '../../platform/kit/load.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { CrowdDialog } from '../crowd/CrowdDialog.tsx';
import { ErrorMessage } from '../verdict/Verdict.tsx';
import { Findings } from './Findings.tsx';
import type { Searching } from './search.ts';
import { Sizes } from './Sizes.tsx';
import './search-panel.css';

interface SearchPanelProps {
  scenario: Scenario;
  search: Searching;
  runnable: boolean;
  /** Those at which the scenario asks a proof. */
  sizes: readonly Size[];
  onReplay: (moves: readonly Move[], size: Size) => void;
}

/** "Try every order" and its verdict. */
export function SearchPanel({
  scenario,
  search,
  runnable,
  sizes,
  onReplay,
}: SearchPanelProps): ReactNode {
  const { search: words, crowd, cancel } = useWords().lab;
  const language = useLanguage();
  const [crowding, setCrowding] = useState(false);
  const starter = useRef<HTMLButtonElement>(null);
  const { state, stale } = search;
  const running = state.phase === 'running';
  const judgement = state.phase === 'done' ? state.result : undefined;
  const result = judgement?.deciding.search;
  const shortest = stale ? undefined : result?.shortest;
  const replay = (moves: readonly Move[]): void =>
    judgement && onReplay(moves, judgement.deciding.size);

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
        {judgement && (
          <Findings {...{ scenario, judgement }} onReplay={stale ? undefined : replay} />
        )}
      </div>
      {running && (
        <div className="lab-progress">
          <progress aria-label={words.running} />
          {state.progress &&
            words.progress(
              describeSize(state.progress.size, language),
              state.progress.states,
              state.progress.depth,
            )}
        </div>
      )}
      {shortest && (shortest.length > 0 || !result?.error) && (
        <button type="button" className="button" onClick={() => replay(shortest)}>
          <Icon name="play" /> {result?.error ? words.replayError : words.replay}
        </button>
      )}
      <Sizes sizes={sizes} trials={(stale ? undefined : judgement?.trials) ?? []} />
      {crowding && <CrowdDialog scenario={scenario} onClose={() => setCrowding(false)} />}
    </section>
  );
}
