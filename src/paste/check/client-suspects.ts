// Differences that come from the way an article shows, or fails to show, its second client.

import type { Argv, ClientId } from '../../engine/action.ts';
import type { Bytes } from '../../engine/bytes.ts';
import { commandName } from '../draft.ts';
import { unescapeMarkdown } from '../markdown-text.ts';
import { NIL_CLAIM } from './agreement.ts';
import type { Mend } from '../reading.ts';
import { keyNames, NEARBY, sent, type Found, type Scene, type Suspect } from './scene.ts';
import { valueOf } from './seeds.ts';

/** The watches that the client holds when it sends the command. */
function watchesIn(scene: Scene): Found<'watched'>[] {
  const mine = ({ client }: { client: ClientId }): boolean => client === scene.action.client;
  const since = scene.events('unwatched', 0, scene.at).findLast(mine)?.at ?? 0;
  return scene.events('watched', since, scene.at).filter(mine);
}

function notShown(scene: Scene, write: Argv): Suspect {
  return {
    why: { cause: 'write-not-shown', keys: keyNames(write.slice(1, 2)) },
    mend: scene.insert([sent(scene.otherClient, write)]),
  };
}

/** The indexes of a client's steps, from `from` to `to` inclusive. */
function stepsOf({ steps }: Scene, client: ClientId, from: number, to: number): number[] {
  return steps
    .slice(from, to + 1)
    .flatMap(({ action }, offset) =>
      'client' in action && action.client === client ? from + offset : [],
    );
}

function move(scene: Scene, from: number[], client: ClientId, to: number): Mend {
  const lines = from.map((index) => scene.place(index).line);
  return { kind: 'move', from, lines, client, ...scene.place(to) };
}

function moved(
  scene: Scene,
  cause: 'write-too-late' | 'write-too-early',
  from: number[],
  client: ClientId,
): Suspect {
  const { line } = scene.place(from.at(-1));
  return { why: { cause, client, line }, mend: move(scene, from, client, scene.at) };
}

function lateWrite(scene: Scene, { client, at }: Found<'written'>): Suspect[] {
  return [stepsOf(scene, client, scene.at, at), [at]].map((from) =>
    moved(scene, 'write-too-late', from, client),
  );
}

/** Each window is printed whole, so what one did during the other's transaction stands after it. */
export function windowAfterWindow(scene: Scene): Suspect[] {
  const { at, action, keys } = scene;
  const isTheirs = ({ key, client }: Found<'written'>): boolean =>
    keys.has(key) && client !== action.client;
  if (commandName(action) === 'exec' && !NIL_CLAIM.test(scene.claim)) {
    const late = scene.events('written', at + 1, at + NEARBY).find(isTheirs);
    if (late) return lateWrite(scene, late);
  }
  const write = scene.events('written', at - NEARBY, at).findLast(isTheirs);
  if (!write || scene.events('ended', write.at, write.at + 1).length === 0) return [];
  const { client } = action;
  return [
    {
      why: { cause: 'sent-before-exec', client, line: scene.place(write.at).line },
      mend: move(scene, stepsOf(scene, client, write.at, at), client, write.at),
    },
  ];
}

/** The article shows an aborted EXEC, but nothing broke the watch. */
export function unbrokenWatch(scene: Scene): Suspect[] {
  const { at, action } = scene;
  const aborted = commandName(action) === 'exec' && NIL_CLAIM.test(scene.claim);
  const watches = aborted ? watchesIn(scene) : [];
  const [watch] = watches;
  if (!watch) return [];
  const keys = new Set(watches.map(({ key }) => key));
  const writes = (from: number, to: number): Found<'written'>[] =>
    scene.events('written', from, to).filter(({ key }) => keys.has(key));
  const suspects: Suspect[] = [];

  const later = writes(at + 1, at + NEARBY);
  const late = later.find(({ client }) => client !== action.client);
  const [next] = later;
  if (late) {
    suspects.push(...lateWrite(scene, late));
  } else if (next && standsAlone(scene, next.at)) {
    suspects.push(moved(scene, 'write-too-late', [next.at], scene.otherClient));
  }
  const early = writes(watch.at - NEARBY, watch.at).at(-1);
  if (early && early.client !== action.client)
    suspects.push(moved(scene, 'write-too-early', [early.at], early.client));
  const unshown = [
    ...writesInProse(scene, watch.at, keys).slice(0, 2),
    ...valuesReadBack(scene, keys).slice(0, 2),
    anyWrite(scene, watch.key),
  ];
  return [...suspects, ...unshown.map((write) => notShown(scene, write))];
}

/** A write in a block of its own may be another window's, though the text names none. */
function standsAlone({ steps }: Scene, at: number): boolean {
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
function writesInProse({ steps, at }: Scene, from: number, keys: ReadonlySet<Bytes>): Argv[] {
  return steps
    .slice(Math.max(from, at - NEARBY), at + 1)
    .flatMap(({ narration = '' }) => [...unescapeMarkdown(narration).matchAll(WRITE_IN_PROSE)])
    .map((match) => match.slice(1).filter(Boolean))
    .filter(([, key = '']) => keys.has(key));
}

function valuesReadBack({ trial, steps, at }: Scene, keys: ReadonlySet<Bytes>): Argv[] {
  return trial.mismatches.flatMap(({ at: index, claim }): Argv[] => {
    const action = index > at && index < at + NEARBY ? steps[index]?.action : undefined;
    const key =
      action?.kind === 'command' && commandName(action) === 'get' ? action.argv[1] : undefined;
    const value = key !== undefined && keys.has(key) ? valueOf(claim.text) : undefined;
    return key !== undefined && value !== undefined ? [['SET', key, value]] : [];
  });
}

/** A write that suits the type of the key, going by the commands that the transaction uses on it. */
function anyWrite(scene: Scene, key: Bytes): Argv {
  const used = scene.exchanges.find(({ argv }) => argv[1] === key)?.argv[0] ?? '';
  if (/^h/i.test(used)) return ['HSET', key, 'changed', '1'];
  if (/^[lr]/i.test(used)) return ['RPUSH', key, 'changed'];
  if (/^s(?!et|tr)/i.test(used)) return ['SADD', key, 'changed'];
  if (/^z/i.test(used)) return ['ZADD', key, '1', 'changed'];
  const held = scene.events('written', 0, scene.at).findLast((write) => write.key === key)?.after;
  return /^-?\d{1,18}$/.test(held ?? '0') ? ['INCR', key] : ['SET', key, 'changed'];
}

export function changedUnderWatch(scene: Scene): Suspect[] {
  const value = commandName(scene.action) === 'get' ? valueOf(scene.claim) : undefined;
  const watch = watchesIn(scene).find(({ key }) => key === scene.action.argv[1]);
  return watch && value !== undefined ? [notShown(scene, ['SET', watch.key, value])] : [];
}

/** A command ran where the article queues it, or the other way round. */
export function wrongClient(scene: Scene): Suspect[] {
  const misplaced = scene.events('queued').length + scene.events('misplaced').length > 0;
  if (!misplaced && !scene.claim.includes('QUEUED')) return [];
  const began = scene
    .events('began', scene.at - NEARBY, scene.at)
    .findLast(({ client }) => client !== scene.action.client);
  const client = began?.client ?? scene.otherClient;
  return [
    {
      why: { cause: 'wrong-client', client },
      mend: { kind: 'reassign', client, ...scene.place() },
    },
  ];
}
