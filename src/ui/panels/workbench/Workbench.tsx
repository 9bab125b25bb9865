import { useEffect, useEffectEvent, useMemo, useRef, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Move, ProgramError } from '../../../lab/index.ts';
import { printOrder, readOrder } from '../../../lab/order-notation.ts';
import {
  editScenario,
  MAX_CODE_LENGTH,
  sizesOf,
  type Scenario,
  type Size,
} from '../../../lab/scenario.ts';
import { handedTo } from '../../platform/address/handover.ts';
import { useRoute } from '../../platform/address/route.ts';
import type { Catalog } from '../../platform/content/scenarios.ts';
import { mergeProgress } from '../../platform/storage/progress.ts';
import type { Source } from '../../stage/context.ts';
import { useSavedDetour } from '../../stage/use-saved-detour.ts';
import { StageLayout } from '../layout/StageLayout.tsx';
import { arrivalWith, recordOrder, UNEDITED } from './address.ts';
import { Brief } from './Brief.tsx';
import { Programs } from './Programs.tsx';
import { revealStage } from './reveal.ts';
import { orderPosition } from './scheduler.ts';
import { SchedulerControls } from './SchedulerControls.tsx';
import { useSearch } from './search.ts';
import { SearchPanel } from './SearchPanel.tsx';
import { useScheduler } from './use-scheduler.ts';
import { useStaging } from './use-staging.ts';
import { useWork } from './work.ts';
import './workbench.css';

interface WorkbenchProps {
  id: string;
  markdown: string;
  original: Scenario;
  catalog: Catalog | undefined;
  answer: boolean | undefined;
}

/** One scenario with the student's work in it: the brief, the code, the scheduler and the stage. */
export function Workbench({ id, markdown, original, catalog, answer }: WorkbenchProps): ReactNode {
  const work = useWork(id, original, catalog ? undefined : markdown);
  const staging = useStaging(original, work);
  const { own, scenario, edition, edits } = staging;
  const runnable = scenario.programs.every(({ text }) => text.length <= MAX_CODE_LENGTH);

  const root = useRef<HTMLDivElement>(null);
  const route = useRoute();
  const builtIn = catalog !== undefined;
  const ownOrder = builtIn ? undefined : original.order;
  const arrival = useMemo(
    () => arrivalWith(ownOrder ?? readOrder(route.path[2] ?? '')),
    [ownOrder, route],
  );
  const [reached, setReached] = useState<typeof arrival>();
  const scheduler = useScheduler({ scenario, edition, runnable, arrival }, () => {
    setReached(arrival);
    if (arrival.linked) requestAnimationFrame(() => revealStage(root.current));
  });
  const { frame, retry } = useStore(scheduler.store);
  const scene = frame?.scene.scenario === scenario ? frame.scene : undefined;
  const detour = frame?.scene.detour === true;
  const now = detour ? undefined : scene?.order?.now;
  const [playing, setPlaying] = useState(false);
  if (playing && !now) setPlaying(false);

  const attempt = { scenario: original, programs: own.programs, clients: own.clients };
  const search = useSearch(attempt, staging.ownEdition, ({ verdict }) => {
    if (verdict === 'solved') mergeProgress({ solved: [id] });
  });
  const judgeAnswer = useEffectEvent(() => runnable && search.start());
  useEffect(() => {
    if (answer) judgeAnswer();
  }, [answer]);
  const position = scene?.order && orderPosition(scene.order);
  const order = position && printOrder(position);
  // A link's order stays in the address until it has been shown, or the student makes their own.
  const awaited = arrival.linked && reached !== arrival;
  useEffect(() => {
    if (order !== undefined && (order || !awaited)) recordOrder(route, builtIn, edition, order);
  }, [route, builtIn, edition, order, awaited]);

  // An order that was only opened is not one that the student has found.
  const failed = now?.verdict?.holds === false && !now.verdict.error && now.made.length > 0;
  const [moved, setMoved] = useState(false);
  if (!moved && now && !now.verdict) setMoved(true);
  useEffect(() => {
    if (failed && moved) mergeProgress({ racesFound: [id] });
  }, [failed, moved, id]);
  useSavedDetour(detour ? frame.scene : undefined, scenario.title);

  const carried = useRef(handedTo(route).run);
  useEffect(() => {
    if (order === undefined || !carried.current) return;
    scheduler.takeDetour(carried.current.actions);
    carried.current = undefined;
  }, [scheduler, order]);

  // Moves that were taken back are not shared.
  const shared = position
    ? printOrder({ ...position, moves: position.moves.slice(0, position.at) })
    : '';
  const answered = answer === true || work.programs !== undefined;
  const source = useMemo((): Source => {
    if (builtIn && edition === UNEDITED) {
      return { kind: 'scenario', id: shared ? `${id}/${shared}` : id };
    }
    return {
      kind: 'markdown',
      markdown: editScenario(markdown, { ...edits, order: shared }),
      answered,
    };
  }, [builtIn, id, markdown, edition, edits, shared, answered]);

  function replay(moves: readonly Move[], size: Size): void {
    scheduler.follow(staging.show(size), { moves, at: 0 });
    void scheduler.settled().then(() => setPlaying(true));
    revealStage(root.current);
  }

  const error: ProgramError | undefined = scene?.hang ?? now?.verdict?.error;
  return (
    <div className="lab" ref={root}>
      <StageLayout
        frame={frame}
        retry={retry}
        stage={scheduler}
        title={scenario.title}
        source={source}
        departed={detour}
        own={frame?.scene}
        side={
          <>
            <Brief
              {...{ id, original, work, catalog, answer }}
              onShowRace={staging.reset}
              offersRace={awaited && edition !== UNEDITED}
            />
            <SearchPanel
              {...{ scenario, search, runnable }}
              sizes={sizesOf(original)}
              onReplay={replay}
            />
          </>
        }
        bench={
          <Programs
            {...{ original, staging, work, now, error, runnable }}
            searchError={search.error}
          />
        }
        controls={
          <SchedulerControls
            {...{ scheduler, playing }}
            live={scene !== undefined}
            onPlaying={setPlaying}
            onMove={() => revealStage(root.current)}
          />
        }
      />
    </div>
  );
}
