import { MEGABYTE } from '../../../engine/limits.ts';
import { isBlank, textOf, type Version } from './version.ts';

export const MAX_VERSIONS = 2000;
export const MAX_HISTORY_MB = 50;

/** From this share of either limit on, pages say that the history is filling up. */
const NEARLY = 0.9;
/** Making room brings it down to this share. */
const ROOMY = 0.75;

/** A character counts as a byte. */
function sizeOf({ work, content }: Version): number {
  const scenario = content.kind === 'code' ? content.scenario : undefined;
  return work.length + textOf(content).length + (scenario?.length ?? 0);
}

export interface Usage {
  readonly count: number;
  readonly megabytes: number;
}

export function usageOf(versions: readonly Version[]): Usage {
  const counted = versions.filter((version) => !isBlank(version));
  const size = counted.reduce((sum, version) => sum + sizeOf(version), 0);
  return { count: counted.length, megabytes: size / MEGABYTE };
}

function shareOf({ count, megabytes }: Usage): number {
  return Math.max(count / MAX_VERSIONS, megabytes / MAX_HISTORY_MB);
}

export function fullness(versions: readonly Version[]): 'nearly' | 'full' | undefined {
  const share = shareOf(usageOf(versions));
  return share >= 1 ? 'full' : share >= NEARLY ? 'nearly' : undefined;
}

/** The oldest versions whose erasing would make room. What a page would open with is never among them. */
export function oldestToErase(versions: readonly Version[]): Version[] {
  const opened = new Map<string, Version>();
  for (const version of versions.toReversed())
    opened.set(version.work.startsWith('run/') ? version.content.kind : version.work, version);
  const spared = new Set(opened.values());
  let { count, megabytes } = usageOf(versions);
  return versions.toReversed().filter((version) => {
    if (spared.has(version) || isBlank(version) || shareOf({ count, megabytes }) <= ROOMY)
      return false;
    count--;
    megabytes -= sizeOf(version) / MEGABYTE;
    return true;
  });
}
