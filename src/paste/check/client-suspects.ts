// Differences that come from the way an article shows, or fails to show, its second client.

import type { Argv, ClientId } from '../../engine/action.ts';
import type { Bytes } from '../../engine/bytes.ts';
import { unescapeMarkdown } from '../markdown-text.ts';
import { commandName } from '../parsed-text.ts';
import type { Mend } from '../reading.ts';
import { NIL_CLAIM } from './agreement.ts';
import {
  keyNames,
  NEARBY,
  sent,
  type EventAt,
  type MismatchContext,
  type Suspect,
} from './mismatch-context.ts';
import { valueOf } from './missing-data.ts';

/** The watches that the client holds when it sends the command. */
function watchesIn(context: MismatchContext): EventAt<'watched'>[] {
  const mine = ({ client }: { client: ClientId }): boolean => client === context.action.client;
  const since = context.events('unwatched', 0, context.at).findLast(mine)?.at ?? 0;
  return context.events('watched', since, context.at).filter(mine);
}

function notShown(context: MismatchContext, write: Argv): Suspect {
  return {
    why: { cause: 'write-not-shown', keys: keyNames(write.slice(1, 2)) },
    mend: context.insert([sent(context.otherClient, write)]),
  };
}

/** The indexes of a client's steps, from `from` to `to` inclusive. */
function stepsOf({ steps }: MismatchContext, client: ClientId, from: number, to: number): number[] {
  return steps
    .slice(from, to + 1)
    .flatMap(({ action }, offset) =>
      'client' in action && action.client === client ? from + offset : [],
    );
}

function move(context: MismatchContext, from: number[], client: ClientId, to: number): Mend {
  const lines = from.map((index) => context.place(index).line);
  return { kind: 'move', from, lines, client, ...context.place(to) };
}

function moved(
  context: MismatchContext,
  cause: 'write-too-late' | 'write-too-early',
  from: number[],
  client: ClientId,
): Suspect {
  const { line } = context.place(from.at(-1));
  return { why: { cause, client, line }, mend: move(context, from, client, context.at) };
}

function lateWrite(context: MismatchContext, { client, at }: EventAt<'written'>): Suspect[] {
  return [stepsOf(context, client, context.at, at), [at]].map((from) =>
    moved(context, 'write-too-late', from, client),
  );
}

/** Each window is printed whole, so what one did during the other's transaction stands after it. */
export function windowAfterWindow(context: MismatchContext): Suspect[] {
  const { at, action, keys } = context;
  const isTheirs = ({ key, client }: EventAt<'written'>): boolean =>
    keys.has(key) && client !== action.client;
  if (commandName(action) === 'exec' && !NIL_CLAIM.test(context.claim)) {
    const late = context.events('written', at + 1, at + NEARBY).find(isTheirs);
    if (late) return lateWrite(context, late);
  }
  const write = context.events('written', at - NEARBY, at).findLast(isTheirs);
  if (!write || context.events('ended', write.at, write.at + 1).length === 0) return [];
  const { client } = action;
  return [
    {
      why: { cause: 'sent-before-exec', client, line: context.place(write.at).line },
      mend: move(context, stepsOf(context, client, write.at, at), client, write.at),
    },
  ];
}

/** The article shows an aborted EXEC, but nothing broke the watch. */
export function unbrokenWatch(context: MismatchContext): Suspect[] {
  const { at, action } = context;
  const aborted = commandName(action) === 'exec' && NIL_CLAIM.test(context.claim);
  const watches = aborted ? watchesIn(context) : [];
  const [watch] = watches;
  if (!watch) return [];
  const keys = new Set(watches.map(({ key }) => key));
  const writes = (from: number, to: number): EventAt<'written'>[] =>
    context.events('written', from, to).filter(({ key }) => keys.has(key));
  const suspects: Suspect[] = [];

  const later = writes(at + 1, at + NEARBY);
  const late = later.find(({ client }) => client !== action.client);
  const [next] = later;
  if (late) {
    suspects.push(...lateWrite(context, late));
  } else if (next && standsAlone(context, next.at)) {
    suspects.push(moved(context, 'write-too-late', [next.at], context.otherClient));
  }
  const early = writes(watch.at - NEARBY, watch.at).at(-1);
  if (early && early.client !== action.client)
    suspects.push(moved(context, 'write-too-early', [early.at], early.client));
  const unshown = [
    ...writesInProse(context, watch.at, keys).slice(0, 2),
    ...valuesReadBack(context, keys).slice(0, 2),
    anyWrite(context, watch.key),
  ];
  return [...suspects, ...unshown.map((write) => notShown(context, write))];
}

/** A write in a block of its own may be another window's, though the text names none. */
function standsAlone({ steps }: MismatchContext, at: number): boolean {
  const step = steps[at];
  const endsBlock = steps
    .slice(at + 1, at + 3)
    .every(({ action }) => !/^(?:watch|multi)$/.test(commandName(action)));
  const opensBlock = step?.opensBlock === true || steps[at - 1]?.opensBlock === true;
  return !!step && opensBlock && endsBlock && !/^(?:exec|flush)/.test(commandName(step.action));
}

const WRITE_IN_PROSE =
  /\b(?:(set|incrby|decrby) ([\w:.-]{1,100}) "?(-?\d{1,18}\b|\w{1,100}(?="?`))|(incr|decr|del) ([\w:.-]{0,99}\w))/gi;

/** Such as "meanwhile another client runs `set money 300`". */
function writesInProse(
  { steps, at }: MismatchContext,
  from: number,
  keys: ReadonlySet<Bytes>,
): Argv[] {
  return steps
    .slice(Math.max(from, at - NEARBY), at + 1)
    .flatMap(({ narration = '' }) => [...unescapeMarkdown(narration).matchAll(WRITE_IN_PROSE)])
    .map((match) => match.slice(1).filter(Boolean))
    .filter(([, key = '']) => keys.has(key));
}

function valuesReadBack(
  { comparison, steps, at }: MismatchContext,
  keys: ReadonlySet<Bytes>,
): Argv[] {
  return comparison.mismatches.flatMap(({ at: index, claim }): Argv[] => {
    const action = index > at && index < at + NEARBY ? steps[index]?.action : undefined;
    const key =
      action?.kind === 'command' && commandName(action) === 'get' ? action.argv[1] : undefined;
    const value = key !== undefined && keys.has(key) ? valueOf(claim.text) : undefined;
    return key !== undefined && value !== undefined ? [['SET', key, value]] : [];
  });
}

/** A write that suits the type of the key, going by the commands that the transaction uses on it. */
function anyWrite(context: MismatchContext, key: Bytes): Argv {
  const used = context.exchanges.find(({ argv }) => argv[1] === key)?.argv[0] ?? '';
  if (/^h/i.test(used)) return ['HSET', key, 'changed', '1'];
  if (/^[lr]/i.test(used)) return ['RPUSH', key, 'changed'];
  if (/^s(?!et|tr)/i.test(used)) return ['SADD', key, 'changed'];
  if (/^z/i.test(used)) return ['ZADD', key, '1', 'changed'];
  const held = context
    .events('written', 0, context.at)
    .findLast((write) => write.key === key)?.after;
  return /^-?\d{1,18}$/.test(held ?? '0') ? ['INCR', key] : ['SET', key, 'changed'];
}

export function changedUnderWatch(context: MismatchContext): Suspect[] {
  const value = commandName(context.action) === 'get' ? valueOf(context.claim) : undefined;
  const watch = watchesIn(context).find(({ key }) => key === context.action.argv[1]);
  return watch && value !== undefined ? [notShown(context, ['SET', watch.key, value])] : [];
}

/** A command ran where the article queues it, or the other way round. */
export function wrongClient(context: MismatchContext): Suspect[] {
  const misplaced = context.events('queued').length + context.events('misplaced').length > 0;
  if (!misplaced && !context.claim.includes('QUEUED')) return [];
  const began = context
    .events('began', context.at - NEARBY, context.at)
    .findLast(({ client }) => client !== context.action.client);
  const client = began?.client ?? context.otherClient;
  return [
    {
      why: { cause: 'wrong-client', client },
      mend: { kind: 'reassign', client, ...context.place() },
    },
  ];
}
