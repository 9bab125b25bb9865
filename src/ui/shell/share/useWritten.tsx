import { useCallback, type ReactNode } from 'react';
import { writeRun, type MarkdownForms } from '../../../export/written.ts';
import { isTooLarge } from '../../../lesson/limits.ts';
import { tableHeadings } from '../../../messages/describe-paste.ts';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Showing } from '../../stage/context.ts';
import { replayInWorker } from '../../stage/engine/engine.ts';

/** The stage's run as text, and what its reader must be told: that it failed, or is too large. */
export function useWritten(
  { frame }: Showing,
  textOf: (written: MarkdownForms) => string,
): [string | undefined, ReactNode] {
  const language = useLanguage();
  const text = useWords().export;
  const { value, retry } = useLoad(
    useCallback(
      () => writeRun(frame.scene, tableHeadings(language), replayInWorker),
      [frame, language],
    ),
  );
  if (!value) return [undefined, retry && <LoadFailure retry={retry} />];
  const content = textOf(value);
  return [content, isTooLarge(content) && <Notice>{text.tooLargeToRead}</Notice>];
}
