import { toText } from '../engine/bytes.ts';
import type { EventOf } from '../engine/events.ts';
import type { Server } from '../engine/state.ts';

/** One change that a client made, as a check sees it. */
export interface Write {
  readonly key: string;
  /** Null where the key is missing or is not a string. */
  readonly before: string | null;
  readonly after: string | null;
  /** The locks that the client had taken, with SETNX or SET NX, and had not itself deleted. */
  readonly locks: readonly string[];
  /** The key was a lock that another client had taken. */
  readonly theirs: boolean;
}

export interface WriteLog {
  readonly writes: readonly Write[];
  readonly locks: readonly string[];
  /** Every string key with its value, as the client left them when it finished. */
  readonly atEnd?: readonly (readonly [string, string])[];
  /** Equal for equal logs. */
  readonly key: string;
}

/** Some parts of a log. Logs tell states apart, so a search keeps only the parts that its check reads. */
export interface LogParts {
  readonly writes: boolean;
  readonly atEnd: boolean;
}

export const NO_PARTS: LogParts = { writes: false, atEnd: false };
export const ALL_PARTS: LogParts = { writes: true, atEnd: true };

export const EMPTY_LOG: WriteLog = { writes: [], locks: [], key: '' };

export function closeLog(log: WriteLog, server: Server): WriteLog {
  const atEnd: [string, string][] = [];
  for (const [key, { value }] of server.databases.get(0) ?? []) {
    if (typeof value === 'string') atEnd.push([toText(key), toText(value)]);
  }
  return { ...log, atEnd, key: log.key + JSON.stringify(atEnd) };
}

export function extendLog(log: WriteLog, event: EventOf<'written' | 'claimed'>): WriteLog {
  const key = toText(event.key);
  const others = log.locks.filter((lock) => lock !== key);
  if (event.type === 'claimed') {
    return {
      writes: log.writes,
      locks: [...others, key],
      key: `${log.key}+` + JSON.stringify(key),
    };
  }
  const write: Write = {
    key,
    before: event.before === undefined ? null : toText(event.before),
    after: event.after === undefined ? null : toText(event.after),
    locks: log.locks,
    theirs: event.claim !== undefined && event.claim.client !== event.client,
  };
  return {
    writes: [...log.writes, write],
    locks: event.change === 'deleted' ? others : log.locks,
    key: log.key + JSON.stringify([key, write.before, write.after, write.theirs, event.change]),
  };
}
