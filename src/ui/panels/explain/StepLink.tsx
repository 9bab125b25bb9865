import type { ReactNode } from 'react';
import { isIdle } from '../../../run/run.ts';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';

/** Names the step of the action at this index, and goes there. */
export function StepLink({ action }: { action: number }): ReactNode {
  const text = useWords();
  const { frame, controls } = useStage();
  const { scene, numbers } = frame;
  if (action < scene.setup) return text.inSetup;
  const step = numbers[action + 1] ?? 0;
  const named = scene.actions[action];
  return (
    <a
      href={location.hash}
      className="step-link"
      onClick={(event) => {
        event.preventDefault();
        controls.goTo(step);
      }}
    >
      {named && isIdle(named) ? text.afterStep(step) : text.atStep(step)}
    </a>
  );
}
