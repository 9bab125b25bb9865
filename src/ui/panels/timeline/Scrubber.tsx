import { useOptimistic, useTransition, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';

export function Scrubber(): ReactNode {
  const { timeline } = useWords();
  const { frame, controls } = useStage();
  // The thumb moves at once; the frame follows when the engine has answered.
  const [step, setStep] = useOptimistic(frame.step);
  const [, startTransition] = useTransition();
  return (
    <input
      type="range"
      className="scrubber"
      aria-label={timeline.scrubber}
      min={frame.scene.firstStep ?? 0}
      max={frame.lastStep}
      value={step}
      onChange={({ target: { valueAsNumber } }) =>
        startTransition(async () => {
          setStep(valueAsNumber);
          controls.goTo(valueAsNumber);
          await controls.settled();
        })
      }
    />
  );
}
