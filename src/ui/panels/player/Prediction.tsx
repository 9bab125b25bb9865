import { useCallback, useEffect, useId, useRef, useState, type ReactNode } from 'react';
import type { Prediction as Question } from '../../../lesson/lesson.ts';
import { optionMatches } from '../../../lesson/prediction.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { reveal } from '../../platform/kit/reveal.ts';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';
import { replayInWorker } from '../../stage/engine/engine.ts';
import { usePresenting } from '../../stage/presenting.ts';
import { Inlines } from '../prose/Prose.tsx';

/** The option that was chosen, or none when a teacher revealed the answer without a vote. */
export interface Guess {
  readonly option: number | undefined;
}

export interface PredictionProps {
  prediction: Question;
  answer: Guess | undefined;
  onAnswer: (answer: Guess) => void;
}

export function Prediction({ prediction, answer, onAnswer }: PredictionProps): ReactNode {
  const { lesson } = useWords();
  const { scene } = useStage().frame;
  const presenting = usePresenting();
  const questionId = useId();
  const [vote, setVote] = useState<number>();

  const answered = answer !== undefined;
  const { start, actions, position } = scene;
  const { value: reply, retry } = useLoad(
    useCallback(async () => {
      if (!answered) return undefined;
      return (await replayInWorker({ start, actions: actions.slice(0, position + 1) })).at(-1)
        ?.reply;
    }, [answered, start, actions, position]),
  );
  const right =
    answer && reply
      ? prediction.options.findIndex((option) => optionMatches(option, reply))
      : undefined;
  const chosen = answer ? answer.option : vote;
  const correction =
    chosen === undefined || chosen === right ? undefined : prediction.options[chosen]?.correction;

  const feedback = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (right !== undefined) reveal(feedback.current, '.side');
  }, [right, chosen]);

  return (
    <div className="prediction" role="group" aria-labelledby={questionId}>
      <p id={questionId} className="question">
        <span className="tag">{lesson.predict}</span> <Inlines content={prediction.question} />
      </p>
      <div className="options" aria-live="off">
        {prediction.options.map((option, index) => {
          const verdict =
            right === undefined
              ? undefined
              : index === right
                ? 'right'
                : index === chosen
                  ? 'wrong'
                  : undefined;
          return (
            <button
              key={index}
              type="button"
              className="option"
              data-verdict={verdict}
              aria-pressed={index === chosen}
              onClick={() => (presenting && !answer ? setVote(index) : onAnswer({ option: index }))}
            >
              <span className="option-mark" aria-hidden="true">
                {verdict ? (
                  <Icon name={verdict === 'right' ? 'check' : 'close'} />
                ) : (
                  String.fromCharCode(65 + index)
                )}
              </span>
              <samp>{option.reply}</samp>
              {verdict && <span className="unseen"> {lesson.verdicts[verdict]}</span>}
            </button>
          );
        })}
      </div>
      {presenting && !answer && (
        <button type="button" className="button" onClick={() => onAnswer({ option: vote })}>
          {lesson.reveal}
        </button>
      )}
      {retry && <LoadFailure retry={retry} />}
      <p ref={feedback} className="feedback" aria-live="polite" aria-atomic>
        {right !== undefined && (
          <>
            {chosen !== undefined && (
              <b className={correction ? 'failed' : 'succeeded'}>
                {correction ? lesson.notQuite : lesson.right}
              </b>
            )}
            {correction && <Inlines content={correction} />}{' '}
            <span className="muted">{lesson.seeIt}</span>
          </>
        )}
      </p>
    </div>
  );
}
