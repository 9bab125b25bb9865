import { isDeepStrictEqual } from 'node:util';
import type { Argv } from '../src/engine/action.ts';
import { MAX_INTEGER, MIN_INTEGER } from '../src/engine/numbers.ts';
import { integer } from '../src/engine/reply.ts';
import { toResp2, type TypedReply } from '../src/engine/typed-reply.ts';
import { formatReply } from '../src/transcript/layout.ts';

type Rule = (ours: TypedReply, theirs: TypedReply, argv: Argv) => boolean;

/** How far the real clock may drift from the virtual one during a run. */
const DRIFT_MS = 100_000n;

/** Added to a real key's TTL to keep the real clock from expiring it. */
export const HELD_MS = 987_654_321_000n;

function sorted(reply: TypedReply | undefined): unknown {
  if (!reply || !('items' in reply)) return reply;
  return [reply.type, reply.items.map((item) => item.type + formatReply(toResp2(item))).sort()];
}

function shape(reply: TypedReply): unknown {
  if ('items' in reply) return [reply.type, reply.items.map(shape)];
  return 'value' in reply ? reply.type : reply;
}

const inAnyOrder: Rule = (ours, theirs) => isDeepStrictEqual(sorted(ours), sorted(theirs));

const inShape: Rule = (ours, theirs) => isDeepStrictEqual(shape(ours), shape(theirs));

const onTime: Rule = (ours, theirs, [name = '']) => {
  if (ours.type !== 'integer' || theirs.type !== 'integer') return false;
  if (ours.value < 0n || theirs.value < 0n) return false;
  const drift = (ours.value - theirs.value) * (/^p/i.test(name) ? 1n : 1000n);
  return [drift, drift + HELD_MS].some((ms) => -DRIFT_MS < ms && ms < DRIFT_MS);
};

/** Cursors are each server's own, so only scans that are complete in one call can be compared. */
const asScans: Rule = (ours, theirs, argv) => {
  if (ours.type !== 'array' || theirs.type !== 'array') return false;
  const cursors = [ours, theirs].map(({ items: [next] }) => next?.type === 'bulk' && next.value);
  const start = argv[argv[0]?.length === 'scan'.length ? 1 : 2];
  if ([start, ...cursors].some((cursor) => cursor !== '0')) return true;
  return isDeepStrictEqual(sorted(ours.items[1]), sorted(theirs.items[1]));
};

/** C leaves open what a Lua number past the largest integer becomes. The engine answers as ARM. */
function overflowsOnX86(ours: TypedReply, theirs: TypedReply, [name = '']: Argv): boolean {
  return (
    process.arch !== 'arm64' &&
    /^eval/i.test(name) &&
    isDeepStrictEqual([ours, theirs], [integer(MAX_INTEGER), integer(MIN_INTEGER)])
  );
}

const RULES: readonly (readonly [RegExp, Rule])[] = [
  [/^(keys|smembers|sunion|sinter|sdiff|spop) /i, inAnyOrder],
  [/^(randomkey|srandmember|hrandfield|zrandmember|time|client id) /i, inShape],
  [/^p?(ttl|expiretime) /i, onTime],
  [/^[sh]?scan /i, asScans],
];

function ruleFor([name, second]: Argv): Rule | undefined {
  return RULES.find(([names]) => names.test(`${name} ${second} `))?.[1];
}

export function isComparedExactly(argv: Argv): boolean {
  return !ruleFor(argv);
}

/** Equal, but for what Redis leaves to chance or to the clock. `queue` is what an EXEC ran. */
export function repliesAgree(
  ours: TypedReply,
  theirs: TypedReply,
  argv: Argv,
  queue: readonly Argv[] = [],
): boolean {
  if (isDeepStrictEqual(ours, theirs) || overflowsOnX86(ours, theirs, argv)) return true;
  if (queue.length === 0 || ours.type !== 'array' || theirs.type !== 'array') {
    return ruleFor(argv)?.(ours, theirs, argv) ?? false;
  }
  return (
    ours.items.length === theirs.items.length &&
    theirs.items.every((item, at) =>
      repliesAgree(ours.items[at] as TypedReply, item, queue[at] ?? []),
    )
  );
}
