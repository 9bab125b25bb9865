import { useMemo, useState, type ReactNode } from 'react';
import { isScenario } from '../../../lab/scenario-fences.ts';
import { useWords } from '../../platform/words/language.ts';
import { useShowing, type Showing } from '../../stage/context.ts';
import { Choice } from './Choice.tsx';
import { runAlone } from './target.ts';

export function isLab({ source }: Showing): boolean {
  return source?.kind === 'markdown' ? isScenario(source.markdown) : source?.kind === 'scenario';
}

/** The stage as it was when a dialog opened, so that a running clock changes no link under the pointer. */
export function useOpeningShowing(): Showing | undefined {
  const pageNames = [useWords().nav.sandbox, useWords().shared.untitled];
  const [opening] = useState(() => {
    const { showing } = useShowing.getState();
    return showing && pageNames.includes(showing.title) ? { ...showing, title: '' } : showing;
  });
  return opening;
}

/** What is to be shared, and the control that chooses between a text and its run where both make sense. */
export function useWholeOrRun(showing: Showing): [Showing, ReactNode] {
  const text = useWords().share;
  const [part, setPart] = useState<'whole' | 'run'>('whole');
  const run = useMemo(() => runAlone(showing), [showing]);
  const lab = useMemo(() => isLab(showing), [showing]);
  const choice = (lab || showing.source?.kind === 'markdown') && showing.frame.lastStep > 0 && (
    <Choice
      label={text.what}
      value={part}
      onChange={setPart}
      options={[
        ['whole', lab ? text.wholeScenario : text.wholeLesson],
        ['run', text.runAlone],
      ]}
    />
  );
  return [part === 'run' ? run : showing, choice];
}
