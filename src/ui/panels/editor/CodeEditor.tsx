import { useCallback, useImperativeHandle, useRef, useState, type ReactNode } from 'react';
import type { Language } from '../../../language.ts';
import { withLineFeeds } from '../../platform/content/offsets.ts';
import { useLoad } from '../../platform/kit/load.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { PlainEditor } from './PlainEditor.tsx';
import type { CodeEditorProps, EditorHandle } from './types.ts';

export type { CodeEditorProps, CurrentLine, EditorHandle, Marker } from './types.ts';

type Monaco = typeof import('./MonacoEditor.tsx');

/** Monaco does not support touch screens. */
const PHONE = '(pointer: coarse), (width < 30rem)';

/** Monaco reads its own words once, as it loads. */
const MONACO_WORDS: Record<Language, (() => Promise<unknown>) | undefined> = {
  en: undefined,
  'zh-CN': () => import('monaco-editor/nls/lang/zh-cn'),
};

let arrived: Monaco | undefined;

async function loadMonaco(language: Language): Promise<Monaco> {
  if (!arrived) await MONACO_WORDS[language]?.();
  return (arrived ??= await import('./MonacoEditor.tsx'));
}

/** Fills its parent's height. A textarea stands in on phones, and until Monaco has arrived. */
export function CodeEditor({ ref, ...given }: CodeEditorProps): ReactNode {
  const props = { ...given, value: withLineFeeds(given.value) };
  const language = useLanguage();
  const { retry: retryLabel } = useWords();
  const words = useWords().editor;
  const [phone] = useState(() => matchMedia(PHONE).matches);
  const load = useCallback(async () => (phone ? null : loadMonaco(language)), [phone, language]);
  const { value: monaco = phone ? null : arrived, retry } = useLoad(load);
  // Changing editors under an input method would cut its word short.
  const [composing, setComposing] = useState(false);
  const inner = useRef<EditorHandle>(null);
  const leftAt = useRef<readonly [number, number]>(undefined);
  useImperativeHandle(
    ref,
    () => ({
      select: (from, to) => inner.current?.select(from, to),
      reveal: (line) => inner.current?.reveal(line),
      selection: () => inner.current?.selection() ?? [0, 0],
    }),
    [],
  );

  return (
    <div className="editor" data-own-keys>
      {monaco && !composing ? (
        <>
          <monaco.MonacoEditor {...props} ref={inner} resumeAt={leftAt} />
          <p className="editor-foot">
            {words.leave} · {words.keys}
          </p>
        </>
      ) : (
        <PlainEditor {...props} ref={inner} leftAt={leftAt} onComposing={setComposing} />
      )}
      {retry && (
        <p className="editor-foot" role="status">
          {words.plain}{' '}
          <button type="button" className="button small" onClick={retry}>
            {retryLabel}
          </button>
        </p>
      )}
    </div>
  );
}
