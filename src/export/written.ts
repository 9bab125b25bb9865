import type { Language } from '../language.ts';
import { fenced } from '../paste/markdown-text.ts';
import { runToTable, runToTranscript } from '../paste/markdown.ts';
import { countActions, isIdle, type Player } from '../run/run.ts';
import type { Scene } from '../run/scene.ts';
import { printActions } from '../transcript/print.ts';
import { portable } from './portable.ts';

export interface Written {
  readonly transcript: string;
  readonly table: string;
  /** Whether the text gives the replies that the stage shows. */
  readonly exact: boolean;
}

/** A run in both Markdown forms. The transcript keeps the set-up apart, so that steps keep their numbers. */
export async function writeRun(
  scene: Omit<Scene, 'position'>,
  language: Language,
  player: Player,
): Promise<Written> {
  const { actions, outcomes, exact } = await portable(scene, player);
  let setup = 0;
  for (let left = countActions(scene.actions.slice(0, scene.setup)); left > 0; setup++) {
    const action = actions[setup];
    if (!action || !isIdle(action)) left--;
  }
  const opening =
    setup > 0 ? `${fenced('redis setup', printActions(actions.slice(0, setup)))}\n\n` : '';
  return {
    transcript: opening + runToTranscript(actions.slice(setup), outcomes.slice(setup)),
    table: runToTable(actions, outcomes, language),
    exact,
  };
}
