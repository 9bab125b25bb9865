import { fenced } from '../paste/markdown-text.ts';
import { runToTable, runToTranscript, type TableHeadings } from '../paste/markdown.ts';
import { countActions, isIdle, type Player } from '../run/run.ts';
import type { Scene } from '../run/scene.ts';
import { printActions } from '../transcript/print.ts';
import { printStart } from '../transcript/start.ts';
import { portable } from './portable.ts';

export interface MarkdownForms {
  readonly transcript: string;
  readonly table: string;
}

/** A run in both Markdown forms. The transcript keeps the set-up apart, so that steps keep their numbers. */
export async function writeRun(
  scene: Omit<Scene, 'position'>,
  headings: TableHeadings,
  player: Player,
): Promise<MarkdownForms> {
  const run = await portable(scene, player);
  const { start, actions, outcomes } = run;
  let setup = 0;
  for (let left = countActions(scene.actions.slice(0, scene.setup)); left > 0; setup++) {
    const action = actions[setup];
    if (!action || !isIdle(action)) left--;
  }
  const table = runToTable(run, headings);
  if (setup === 0) return { transcript: runToTranscript(run), table };
  const opening = fenced('redis setup', printStart(start) + printActions(actions.slice(0, setup)));
  const steps = runToTranscript({ actions: actions.slice(setup), outcomes: outcomes.slice(setup) });
  return { transcript: `${opening}\n\n${steps}`, table };
}
