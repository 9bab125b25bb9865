import { useState } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { useShowing } from '../../stage/context.ts';
import { publish, type Published } from './publish.ts';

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
