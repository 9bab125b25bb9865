// Differences that come from the author's server being in another state than an empty one.

import type { Argv } from '../../engine/action.ts';
import { commandName } from '../draft.ts';
import { keysGivenValue } from './keys.ts';
import { keyNames, sent, type Scene, type Suspect } from './scene.ts';
import { seedsFor, valueOf } from './seeds.ts';

export function openTransaction(scene: Scene): Suspect[] {
  const nested = scene
    .events('misplaced')
    .some(({ command }) => command === 'MULTI' || command === 'WATCH');
  const [start] = scene.exampleStarts();
  if (start === undefined || (!nested && scene.events('queued').length === 0)) return [];
  const mend = scene.insert([sent(scene.action.client, ['DISCARD'])], start);
  return [{ why: { cause: 'open-transaction' }, mend }];
}

export function timePassed(scene: Scene): Suspect[] {
  const { action, reply } = scene;
  const key = scene
    .events('written', 0, scene.at)
    .findLast((write) => write.expiresAt !== undefined && scene.keys.has(write.key))?.key;
  if (key === undefined) return [];
  const unit = new Map([
    ['ttl', 1000],
    ['pttl', 1],
  ]).get(commandName(action));
  const left = Number(valueOf(scene.claim));
  const passed =
    unit && reply?.type === 'integer' && left >= 0 ? (Number(reply.value) - left) * unit : 0;
  const waits = passed > 0 && Number.isSafeInteger(passed);
  return [
    {
      why: { cause: 'time-passed' },
      mend: scene.insert([waits ? { kind: 'wait', ms: passed } : { kind: 'expire', key }]),
    },
  ];
}

export function neverSet(scene: Scene): Suspect[] {
  const { at, steps } = scene;
  const { setup } = scene.trial.draft;
  const flush = steps
    .slice(0, at)
    .findLastIndex(({ action }) => commandName(action).startsWith('flush'));
  const [ended] = scene.events('ended');
  const begin = ended ? ended.beginAction - setup.length : at;
  const earlier = scene.trial.outcomes.slice(
    flush < 0 ? 0 : setup.length + flush + 1,
    setup.length + begin,
  );
  const given = new Set(earlier.flatMap((outcome) => keysGivenValue(outcome)));
  const seeds: Argv[] = [];
  for (const exchange of scene.exchanges) {
    for (const seed of seedsFor(exchange)) {
      const [, key = ''] = seed;
      const changesNothing = seed.at(-1) === '0' && exchange.reply?.type !== 'nil';
      if (!given.has(key) && !changesNothing) seeds.push(seed);
      given.add(key);
    }
    for (const key of exchange.given) given.add(key);
  }
  if (seeds.length === 0) return [];
  const why = { cause: 'never-set', keys: keyNames(seeds.map(([, key = '']) => key)) } as const;
  const actions = seeds.map((seed) => sent(scene.action.client, seed));
  // The set-up is too early if the article flushes, or shows the key missing, in between.
  const start = scene.exampleStarts().find((index) => index > flush && index <= begin) ?? flush + 1;
  return [
    { why, mend: { kind: 'setup', actions } },
    ...(start > 0 ? [{ why, mend: scene.insert(actions, start) }] : []),
  ];
}

export function leftOver(scene: Scene): Suspect[] {
  const { keys } = scene;
  const writes = scene
    .events('written', 0, scene.at)
    .filter(({ key }) => keys.size === 0 || keys.has(key));
  return scene.exampleStarts().flatMap((start) => {
    const left = writes.filter(({ at }) => at < start).map(({ key }) => key);
    const mend = scene.insert([sent(scene.action.client, ['FLUSHALL'])], start);
    return left.length > 0 ? { why: { cause: 'left-over', keys: keyNames(left) }, mend } : [];
  });
}
