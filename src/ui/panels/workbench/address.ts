import { readOrder, START, type OrderPosition } from '../../../lab/order-notation.ts';
import type { ScenarioEdit } from '../../../lab/scenario.ts';
import { recordAddress, useRoute, type Route } from '../../platform/address/route.ts';

/** The edition of a scenario that the student has not changed. */
export const UNEDITED = '{}';

/** An order means something only for the edition of the code that it was made with. */
export interface RequestedOrder {
  readonly position: OrderPosition;
  readonly edition: string;
  /** It comes from a link or a file, not from the student's own visit. */
  readonly linked: boolean;
}

/** The order is kept with its history entry, so that it survives a reload. */
interface KeptState {
  readonly version: 1;
  readonly lab?: { readonly edition: string; readonly order: string };
}

/** The size that the stage showed when this history entry was left, if the student had changed it. */
export function keptSize(): number | null | undefined {
  const kept = history.state as KeptState | null;
  const edition = kept?.version === 1 ? kept.lab?.edition : undefined;
  return edition ? (JSON.parse(edition) as ScenarioEdit).size : undefined;
}

/** `given` is the order that the address or the file names. */
export function arrivalWith(given: OrderPosition = START): RequestedOrder {
  const kept = history.state as KeptState | null;
  const own = kept?.version === 1 ? kept.lab : undefined;
  if (!own) return { position: given, edition: UNEDITED, linked: given.moves.length > 0 };
  return { position: readOrder(own.order) ?? START, edition: own.edition, linked: false };
}

/** `#/lab/ID/ORDER` names an order only for a built-in scenario's own code. */
export function recordOrder(route: Route, builtIn: boolean, edition: string, order: string): void {
  if (useRoute.getState() !== route) return;
  const named = builtIn && edition === UNEDITED && order ? [order] : [];
  const state: KeptState = { ...(history.state as object), version: 1, lab: { edition, order } };
  recordAddress(`#/${[...route.path.slice(0, 2), ...named].join('/')}`, 'replace', state);
}
