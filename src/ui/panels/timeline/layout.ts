import { isQuiet } from '../../../run/run.ts';
import { clientOf } from '../../../run/scene.ts';
import type { Frame } from '../../stage/stage.ts';

/** Only this many actions on either side of the position are drawn; the slider reaches the rest. */
const REACH = 40;
/** The window moves in strides, so that one step does not shift everything. */
const STRIDE = 20;

/**
 * The timeline is one CSS grid. An action takes two columns, so that an arrow can start at its
 * middle, and a lane takes three rows: half a gutter, its steps, half a gutter.
 */
export interface TimelineLayout {
  /** The indexes of the actions drawn, in order. */
  readonly indexes: readonly number[];
  /** Client numbers, and 0 for the clock. */
  readonly lanes: readonly number[];
  /** The grid line at the left of an action, or the window's edge for one outside it. */
  readonly column: (index: number) => number;
  /** The grid line at the top of a lane's steps. */
  readonly row: (lane: number) => number;
}

export function layOutTimeline({ scene, outcomes }: Frame, concealed: boolean): TimelineLayout {
  const { actions, setup, position, clients } = scene;
  const centre = Math.round(position / STRIDE) * STRIDE;
  const from = Math.max(setup, centre - REACH);
  const to = Math.min(concealed ? position : actions.length, centre + REACH);
  const indexes = actions
    .slice(from, to)
    .flatMap((action, offset) => (isQuiet(action, outcomes[from + offset]) ? [] : [from + offset]));
  const lanes = Array.from({ length: clients }, (_, index) => index + 1);
  if (indexes.some((index) => clientOf(actions[index]) === undefined)) lanes.push(0);
  return {
    indexes,
    lanes,
    column: (index) => 2 + 2 * indexes.filter((drawn) => drawn < index).length,
    row: (lane) => 2 + 3 * lanes.indexOf(lane),
  };
}
