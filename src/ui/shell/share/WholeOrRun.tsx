import { useMemo, useState, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { useShowing, type Showing } from '../../stage/context.ts';
import { Choice } from './Choice.tsx';
import { isLab, publish, type Published } from './publish.ts';
import { runAlone } from './target.ts';

/** The stage as it was when a dialog opened, so that a running clock changes no link under the pointer. */
export function usePublished(): Published | undefined {
  const pageNames = [useWords().nav.sandbox, useWords().shared.untitled];
  const [published] = useState(() => {
    const { showing } = useShowing.getState();
    return (
      showing && publish(pageNames.includes(showing.title) ? { ...showing, title: '' } : showing)
    );
  });
  return published;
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
