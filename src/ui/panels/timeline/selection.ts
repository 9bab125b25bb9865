import { useState } from 'react';
import { isIdle } from '../../../run/run.ts';
import type { StageScene } from '../../stage/stage.ts';

export interface Selection {
  /** The step that the buttons move, and the one stop that Tab makes among the steps. */
  readonly selected: number;
  /** Lets go of the step that was moved. */
  readonly release: () => void;
}

/** The latest step, except that one that was just moved stays chosen until the visitor goes to another. */
export function useSelection({ actions, position, whatIf }: StageScene): Selection {
  const latest = actions.findLastIndex((action, index) => index < position && !isIdle(action));
  const [move, setMove] = useState({ whatIf, latest, held: false });
  if (move.whatIf !== whatIf) setMove({ whatIf, latest, held: true });
  else if (move.held && move.latest !== latest) setMove({ ...move, held: false });
  const moved = move.held && whatIf ? actions.indexOf(whatIf.moved) : -1;
  return {
    selected: moved >= 0 ? moved : latest,
    release: () => setMove({ ...move, held: false }),
  };
}
