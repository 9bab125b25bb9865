import type { ReactNode } from 'react';
import { describeProblem } from '../../../messages/describe-lesson.ts';
import type { TranscriptProblem } from '../../../transcript/problems.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { Aside } from './Lines.tsx';

interface NotationProblemProps {
  problem: TranscriptProblem;
  /** How many lines after it were not run. */
  dropped: number;
}

export function NotationProblem({ problem, dropped }: NotationProblemProps): ReactNode {
  const { terminal } = useWords();
  return (
    <Aside>
      {describeProblem(problem, useLanguage())}
      {dropped > 0 && terminal.dropped(dropped)}
    </Aside>
  );
}
