import { useCallback, type ReactNode } from 'react';
import { writeRun, type Written } from '../../../export/written.ts';
import { isTooLarge } from '../../../lesson/limits.ts';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Showing } from '../../stage/context.ts';
import { replayInWorker } from '../../stage/engine/engine.ts';

/** The stage's run as text, and what its reader must be told: that it failed, or differs. */
export function useWritten(
  { frame }: Showing,
  textOf: (written: Written) => string,
): [string | undefined, ReactNode] {
  const language = useLanguage();
  const text = useWords().export;
  const { value, retry } = useLoad(
    useCallback(() => writeRun(frame.scene, language, replayInWorker), [frame, language]),
  );
  if (!value) return [undefined, retry && <LoadFailure retry={retry} />];
  const content = textOf(value);
  return [
    content,
    <>
      {!value.exact && <Notice>{text.inexact}</Notice>}
      {isTooLarge(content) && <Notice>{text.tooLargeToRead}</Notice>}
    </>,
  ];
}
