import { useEffect, useMemo, type ReactNode } from 'react';
import { LoadFailure, reloadIfReachable } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { StageContext, useShowing, type Departed, type Source } from '../../stage/context.ts';
import type { Frame, StageControls } from '../../stage/stage.ts';
import { Panes } from './Panes.tsx';
import './stage-layout.css';

interface StageLayoutProps {
  frame: Frame | undefined;
  retry: (() => void) | undefined;
  stage: StageControls;
  title: string;
  source?: Source | undefined;
  /** The stage has left the source's steps. */
  departed?: boolean;
  own?: Departed['own'];
  attempt?: boolean;
  openingStep?: number;
  concealed?: boolean;
  /** The narration, or whatever else the page says about its run. */
  side: ReactNode;
  /** What drives the run, when that is more than its controls. The page lays it out. */
  bench?: ReactNode;
  controls: ReactNode;
  /** Stands in the server's heading, beside the clock. */
  clockControls?: ReactNode;
}

/** The one layout for every run: words and controls beside or above the stage. */
export function StageLayout(props: StageLayoutProps): ReactNode {
  const {
    frame,
    retry,
    stage,
    title,
    source,
    departed,
    own,
    attempt = false,
    openingStep,
    concealed = false,
  } = props;
  const text = useWords();
  const context = useMemo(
    () => frame && { frame, controls: stage, concealed },
    [frame, stage, concealed],
  );
  useEffect(() => {
    const origin = departed
      ? { source: undefined, away: { from: source, own, attempt } }
      : { source };
    useShowing.setState({ showing: frame && { frame, title, openingStep, ...origin } });
  }, [frame, title, source, departed, own, attempt, openingStep]);
  useEffect(() => () => useShowing.setState({ showing: undefined }), []);

  // An engine that never started may be gone after a redeploy, and there is no run to lose yet.
  if (!context) return retry && <LoadFailure retry={reloadIfReachable} />;
  return (
    <StageContext value={context}>
      <div className="stage-frame">
        <div className="stage-layout">
          <section className="side" aria-label={text.guide} tabIndex={0}>
            {retry && <LoadFailure retry={retry} />}
            {props.side}
          </section>
          {props.bench}
          <div className="controls">{props.controls}</div>
          <Panes clockControls={props.clockControls} />
        </div>
      </div>
    </StageContext>
  );
}
