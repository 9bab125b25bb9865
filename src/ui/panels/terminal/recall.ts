import type { ClientId } from '../../../engine/action.ts';
import type { Scene } from '../../../run/scene.ts';
import { commandText } from '../../../transcript/quote.ts';

/**
 * What the up arrow recalls, oldest first. It takes in the client's commands in the run, since a
 * lesson's steps and a reloaded sandbox's were never typed in this terminal.
 */
export function historyOf(
  { actions, setup, position }: Scene,
  client: ClientId,
  typed: readonly string[],
): string[] {
  const entered = new Set(typed);
  const played = actions
    .slice(Math.max(setup, position - 1000), position)
    .flatMap((action) =>
      action.kind === 'command' && action.client === client ? [commandText(action)] : [],
    );
  return [...played.filter((line) => !entered.has(line)), ...typed].filter(
    (line, index, all) => line !== all[index - 1],
  );
}
