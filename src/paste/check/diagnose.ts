import { eventsOf } from '../../engine/events.ts';
import type { Reply } from '../../engine/reply.ts';
import type { Player } from '../../run/run.ts';
import { layOut, leafText } from '../../transcript/layout.ts';
import type { WrittenReply } from '../../transcript/transcript.ts';
import type { Difference } from '../reading.ts';
import {
  changedUnderWatch,
  unbrokenWatch,
  windowAfterWindow,
  wrongClient,
} from './client-suspects.ts';
import { playAndCompare, type Mismatch, type Comparison } from './comparison.ts';
import { mended } from './mends.ts';
import { MismatchContext, type Suspect } from './mismatch-context.ts';
import { leftOver, neverSet, openTransaction, timePassed } from './state-suspects.ts';

/** Where two mends do equally well, the earlier one is offered. */
const SUSPECTS = [
  unbrokenWatch,
  wrongClient,
  openTransaction,
  timePassed,
  windowAfterWindow,
  leftOver,
  neverSet,
  changedUnderWatch,
];

/** Bounds on the search for mends, so that its time is a small multiple of one replay. */
const MAX_REPLAYS = 150;
const MAX_REPLAYS_WITH_SCRIPTS = 20;
const MAX_REPLAYED_ACTIONS = 40_000;
const MAX_SHOWN = 2_000;

function shown(reply: Reply | undefined): string {
  let text = '';
  for (const { prefix, leaf } of reply ? layOut(reply) : []) {
    const cut = leaf.type === 'bulk' ? { ...leaf, value: leaf.value.slice(0, MAX_SHOWN) } : leaf;
    text += `${text && '\n'}${prefix}${leafText(cut).trimEnd()}`;
    if (text.length > MAX_SHOWN) return `${text.slice(0, MAX_SHOWN)}…`;
  }
  return text;
}

/** A long value costs as much to replay and compare as several short commands. */
function weightOf({ parsed, run }: Comparison): number {
  const bytes = parsed.steps.reduce(
    (sum, { action, claim }) =>
      sum + (claim?.text.length ?? 0) + (action.kind === 'command' ? action.argv.join().length : 0),
    0,
  );
  return run.actions.length + bytes / 200;
}

function replaysFor(comparison: Comparison): number {
  // A refused script may have hung, and would hang in every replay.
  if (comparison.outcomes.some(({ refusal }) => refusal)) return 0;
  const scripted = comparison.outcomes.some(
    (outcome) => eventsOf(outcome, 'script-ran').length > 0,
  );
  const most = scripted ? MAX_REPLAYS_WITH_SCRIPTS : MAX_REPLAYS;
  return Math.min(most, Math.ceil(MAX_REPLAYED_ACTIONS / weightOf(comparison)));
}

/** Gives each mismatch its likely cause, and a mend where a replay proves one. */
export async function diagnose(comparison: Comparison, player: Player): Promise<Difference[]> {
  const differing = new Set(comparison.mismatches.map(({ claim }) => claim));
  const explained = new Map<WrittenReply, Pick<Difference, 'why' | 'mend'>>();
  let replays = replaysFor(comparison);

  /** The claims that still differ after the mend, unless it fails or spoils an earlier reply. */
  const prove = async (
    { mend }: Suspect,
    { claim }: Mismatch,
  ): Promise<Set<WrittenReply> | undefined> => {
    const after = await playAndCompare(mended(comparison.parsed, mend), player);
    const left = new Set(after.mismatches.map((mismatch) => mismatch.claim));
    const spoils = [...left].some((other) => !differing.has(other) && other.line < claim.line);
    const fails =
      left.has(claim) ||
      left.size > differing.size ||
      after.outcomes.some(({ refusal }) => refusal);
    return fails || spoils ? undefined : left;
  };

  for (const mismatch of comparison.mismatches) {
    const { claim, at, reply } = mismatch;
    const action = comparison.parsed.steps[at]?.action;
    if (explained.has(claim) || action?.kind !== 'command') continue;
    if (replays <= 0) break;
    const context = new MismatchContext(comparison, mismatch, action);
    const suspects = SUSPECTS.flatMap((find) => find(context));
    replays -= Math.max(1, suspects.length);
    let best: { suspect: Suspect; left: Set<WrittenReply> } | undefined;
    for (const suspect of suspects) {
      const left = await prove(suspect, mismatch);
      if (left && left.size < (best?.left.size ?? Infinity)) best = { suspect, left };
      if (left?.size === 0) break;
    }
    const unproved = suspects.find(({ why }) => why.cause === 'never-set')?.why;
    explained.set(
      claim,
      best?.suspect ?? { why: unproved ?? { cause: reply ? 'unknown' : 'still-waiting' } },
    );
    for (const other of differing) {
      if (!best || best.left.has(other) || explained.has(other)) continue;
      explained.set(other, {
        why: { cause: 'follows', line: claim.line },
        mend: best.suspect.mend,
      });
    }
  }

  return comparison.mismatches.map(({ claim, reply }) => ({
    line: claim.line,
    written: claim.text,
    actual: shown(reply),
    ...(explained.get(claim) ?? { why: { cause: 'not-examined' } }),
  }));
}
