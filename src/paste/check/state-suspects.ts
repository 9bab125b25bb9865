// Differences that come from the author's server being in another state than an empty one.

import type { Argv } from '../../engine/action.ts';
import { commandName } from '../parsed-text.ts';
import { keysGivenValue } from './keys.ts';
import { keyNames, sent, type MismatchContext, type Suspect } from './mismatch-context.ts';
import { setupFor, valueOf } from './missing-data.ts';

export function openTransaction(context: MismatchContext): Suspect[] {
  const nested = context
    .events('misplaced')
    .some(({ command }) => command === 'MULTI' || command === 'WATCH');
  const [start] = context.exampleStarts();
  if (start === undefined || (!nested && context.events('queued').length === 0)) return [];
  const mend = context.insert([sent(context.action.client, ['DISCARD'])], start);
  return [{ why: { cause: 'open-transaction' }, mend }];
}

export function timePassed(context: MismatchContext): Suspect[] {
  const { action, reply } = context;
  const key = context
    .events('written', 0, context.at)
    .findLast((write) => write.expiresAt !== undefined && context.keys.has(write.key))?.key;
  if (key === undefined) return [];
  const unit = new Map([
    ['ttl', 1000],
    ['pttl', 1],
  ]).get(commandName(action));
  const left = Number(valueOf(context.claim));
  const passed =
    unit && reply?.type === 'integer' && left >= 0 ? (Number(reply.value) - left) * unit : 0;
  const waits = passed > 0 && Number.isSafeInteger(passed);
  return [
    {
      why: { cause: 'time-passed' },
      mend: context.insert([waits ? { kind: 'wait', ms: passed } : { kind: 'expire', key }]),
    },
  ];
}

export function neverSet(context: MismatchContext): Suspect[] {
  const { at, steps } = context;
  const { setup } = context.comparison.parsed;
  const flush = steps
    .slice(0, at)
    .findLastIndex(({ action }) => commandName(action).startsWith('flush'));
  const [ended] = context.events('ended');
  const begin = ended ? ended.beginAction - setup.length : at;
  const earlier = context.comparison.outcomes.slice(
    flush < 0 ? 0 : setup.length + flush + 1,
    setup.length + begin,
  );
  const given = new Set(earlier.flatMap((outcome) => keysGivenValue(outcome)));
  const missing: Argv[] = [];
  for (const exchange of context.exchanges) {
    for (const command of setupFor(exchange)) {
      const [, key = ''] = command;
      const changesNothing = command.at(-1) === '0' && exchange.reply?.type !== 'nil';
      if (!given.has(key) && !changesNothing) missing.push(command);
      given.add(key);
    }
    for (const key of exchange.given) given.add(key);
  }
  if (missing.length === 0) return [];
  const why = { cause: 'never-set', keys: keyNames(missing.map(([, key = '']) => key)) } as const;
  const actions = missing.map((command) => sent(context.action.client, command));
  // The set-up is too early if the article flushes, or shows the key missing, in between.
  const start =
    context.exampleStarts().find((index) => index > flush && index <= begin) ?? flush + 1;
  return [
    { why, mend: { kind: 'setup', actions } },
    ...(start > 0 ? [{ why, mend: context.insert(actions, start) }] : []),
  ];
}

export function leftOver(context: MismatchContext): Suspect[] {
  const { keys } = context;
  const writes = context
    .events('written', 0, context.at)
    .filter(({ key }) => keys.size === 0 || keys.has(key));
  return context.exampleStarts().flatMap((start) => {
    const left = writes.filter(({ at }) => at < start).map(({ key }) => key);
    const mend = context.insert([sent(context.action.client, ['FLUSHALL'])], start);
    return left.length > 0 ? { why: { cause: 'left-over', keys: keyNames(left) }, mend } : [];
  });
}
