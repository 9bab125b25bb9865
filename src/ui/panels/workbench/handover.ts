import { recordAddress, useRoute, type Route } from '../../platform/address/route.ts';

/** Kept with its history entry, so that it survives a reload and takes no saved work's place. */
interface Handed {
  readonly version: 1;
  readonly markdown: string;
}

export const HANDED_ID = 'opened';

/** Carries a scenario from another page into the lab. */
export function openInLab(markdown: string): void {
  const state: Handed = { version: 1, markdown };
  recordAddress(`#/lab/${HANDED_ID}`, 'push', state);
  useRoute.setState({ path: ['lab', HANDED_ID], state }, true);
}

export function handedScenario({ state }: Route): string | undefined {
  const handed = state as Handed | null;
  return handed?.version === 1 ? handed.markdown : undefined;
}
