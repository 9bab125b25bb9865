import { HANDED_SCENARIO, handOver } from '../../platform/address/handover.ts';
import { navigate } from '../../platform/address/route.ts';
import { savedWork } from '../../platform/history/saved-work.ts';
import { isRun, type Version } from '../../platform/history/version.ts';

/** Release 1.0 kept code for a scenario from a link or a file, but not that scenario. */
export function canOpen({ work, content }: Version): boolean {
  return content.kind !== 'code' || !work.startsWith('lab/file:') || content.scenario !== undefined;
}

/** A detour in the lab or the studio has no address to go back to. */
export function opensElsewhere({ work, content }: Version): boolean {
  return content.kind === 'detour' && work.startsWith('run/');
}

/** Opens a version on the page that it was made on. Whatever was there stays in the history. */
export function restore(version: Version): void {
  const { id, work, content } = version;
  if (isRun(content))
    return handOver(work.startsWith('run/') ? '#/sandbox' : `#/${work}`, { restored: id });
  // The studio and the lab show the latest version.
  const latest =
    content.kind === 'code' ? content : { ...content, deleted: false, edited: Date.now() };
  savedWork.save(work, latest, (earlier) => earlier.id === id);
  if (content.kind !== 'code') navigate(`#/studio/${work}`);
  else if (content.scenario !== undefined)
    handOver(`#/lab/${HANDED_SCENARIO}`, { markdown: content.scenario });
  else if (canOpen(version)) navigate(`#/${work}`);
}
