import type { Bytes } from '../engine/bytes.ts';
import type { Outcome } from '../engine/events.ts';
import type { Player, Run } from '../run/run.ts';
import type { Fact } from './conditions.ts';
import type { ScriptRun } from './facts.ts';
import type { Case } from './lesson.ts';
import type { Situation } from './situations.ts';
import { mayWorkItOut, tryFresh, unread } from './try-fresh.ts';
import { isPlainlySafe, steals, tryLock } from './try-lock.ts';
import { tryScript, unsure } from './try-script.ts';
import type { Shortfall } from './verdict.ts';

export interface PlayedRun extends Run {
  readonly outcomes: readonly Outcome[];
}

/** In one attempt. It bounds the time that somebody else's link can take. */
const MAX_TRIED = 100;
const MAX_REMEMBERED = 1000;

type Results = Map<string, Shortfall | undefined>;

/** The page judges after every action. A script's results hang on the cases, a lock's on its outcome. */
const remembered = new WeakMap<object, Results>();

/** The run up to a position, without what was refused. Copies keep a hang here off the stage. */
export function runUpTo({ start, actions, outcomes }: PlayedRun, position: number): Run {
  const accepted = actions.slice(0, position).filter((_, at) => !outcomes[at]?.refusal);
  return { start, actions: accepted.map((action) => ({ ...action })) };
}

/** Tries the steps of one attempt on other data. A result of `undefined` is a pass. */
export class Trials {
  private readonly run: PlayedRun;
  private readonly cases: readonly Case[];
  private readonly player: Player;
  private readonly tried = new Set<string>();

  constructor(run: PlayedRun, cases: readonly Case[], player: Player) {
    this.run = run;
    this.cases = cases;
    this.player = player;
  }

  script(ran: ScriptRun): Promise<Shortfall | undefined> {
    const { cases, run, player } = this;
    const name = JSON.stringify([ran.sha, ran.keys, ran.call?.args, run.start]);
    return this.once(cases, name, () => tryScript(ran, cases, run.start, player));
  }

  async lock(key: Bytes, situation: Situation): Promise<Shortfall | undefined> {
    const safe = isPlainlySafe(key, situation);
    if (safe !== undefined) return safe ? undefined : steals(key);
    const { index, outcome } = situation;
    return this.once(outcome, `${index} ${key}`, () =>
      tryLock(key, situation, runUpTo(this.run, index), this.player),
    );
  }

  async fresh(
    key: Bytes,
    moment: readonly Fact[],
    situation: Situation,
  ): Promise<Shortfall | undefined> {
    const shortfall = unread(key, situation);
    if (!shortfall || !mayWorkItOut(key, moment, situation)) return shortfall;
    const { index, outcome } = situation;
    return this.once(outcome, JSON.stringify([index, key, moment]), () =>
      tryFresh(key, moment, situation, runUpTo(this.run, index), this.player),
    );
  }

  private async once(
    owner: object,
    name: string,
    attempt: () => Promise<Shortfall | undefined>,
  ): Promise<Shortfall | undefined> {
    if (!this.tried.has(name) && this.tried.size === MAX_TRIED)
      return unsure({ cause: 'too-many-trials' });
    this.tried.add(name);
    const results: Results = remembered.get(owner) ?? new Map();
    remembered.set(owner, results);
    if (results.size > MAX_REMEMBERED) results.clear();
    if (!results.has(name)) results.set(name, await attempt());
    return results.get(name);
  }
}
