import { atSize, sameSize, sizesOf } from './definition.ts';
import type { ProgramText, Scenario, Size } from './definition.ts';
import type { LabHost } from './host.ts';
import type { Search, SearchOptions, SearchProgress } from './search-types.ts';
import { tryEveryOrder } from './search.ts';

/** The search at one size. To replay one of its orders, give `scenario` to `schedule`. */
export interface Trial {
  readonly size: Size;
  /** At that size, with the programs that were judged. */
  readonly scenario: Scenario;
  readonly search: Search;
}

export interface Judgement {
  /** `unknown`: not fully explored, and no failing order found. `error`: a program's own error. */
  readonly verdict: 'solved' | 'broken' | 'unknown' | 'error';
  /** In the order tried. All but the last are safe. */
  readonly trials: readonly Trial[];
  /** The trial that was not safe. If all were, the first. */
  readonly deciding: Trial;
}

export interface JudgeProgress extends SearchProgress {
  readonly size: Size;
}

export interface JudgeOptions extends Omit<SearchOptions, 'onProgress'> {
  /** A number of clients to try first. The sizes that the scenario asks for still follow. */
  readonly clients?: number | undefined;
  readonly onProgress?: (progress: JudgeProgress) => void;
}

/** Whether the programs solve the scenario: every order must pass, at every one of its sizes. */
export async function judgeScenario(
  original: Scenario,
  programs: readonly ProgramText[],
  host: LabHost,
  { clients = original.clients, onProgress, ...options }: JudgeOptions = {},
): Promise<Judgement> {
  async function tryAt(size: Size): Promise<Trial> {
    const scenario = atSize({ ...original, programs }, size);
    const search = await tryEveryOrder(scenario, host, {
      ...options,
      onProgress: (progress) => onProgress?.({ ...progress, size }),
    });
    return { size, scenario, search };
  }

  const first = await tryAt({ clients, faults: original.faults, setup: [] });
  const trials = [first];
  let last = first;
  for (const size of sizesOf(original)) {
    if (last.search.verdict !== 'safe') break;
    if (trials.some((trial) => sameSize(trial.size, size))) continue;
    last = await tryAt(size);
    trials.push(last);
  }
  const { verdict } = last.search;
  return verdict === 'safe'
    ? { verdict: 'solved', trials, deciding: first }
    : { verdict, trials, deciding: last };
}
