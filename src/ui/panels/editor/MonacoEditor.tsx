import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ReactNode,
  type RefObject,
} from 'react';
import { useWords } from '../../platform/words/language.ts';
import { createEditor, type Editor } from './monaco/editor.ts';
import type { CodeEditorProps } from './types.ts';

interface MonacoEditorProps extends CodeEditorProps {
  /** The selection to take over, with the focus, from the textarea that stood here. */
  resumeAt: RefObject<readonly [number, number] | undefined>;
}

export function MonacoEditor(props: MonacoEditorProps): ReactNode {
  const { value, language, label, markers, currentLines, ref, resumeAt } = props;
  const { leave } = useWords().editor;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(undefined);
  const onChange = useEffectEvent(props.onChange);
  const onCursorLine = useEffectEvent((line: number) => props.onCursorLine?.(line));
  const firstValue = useEffectEvent(() => value);

  useLayoutEffect(() => {
    if (!host.current) return undefined;
    const made = createEditor(host.current, firstValue(), language, {
      onChange: (text) => onChange(text),
      onCursorLine: (line) => onCursorLine(line),
    });
    editor.current = made;
    if (resumeAt.current) made.select(...resumeAt.current);
    return made.dispose;
  }, [language, resumeAt]);
  // After every render, since the parent may have refused an edit and kept its value.
  useLayoutEffect(() => editor.current?.setText(value));
  useEffect(() => editor.current?.setMarkers(markers ?? []), [markers, language]);
  useEffect(() => editor.current?.setCurrentLines(currentLines ?? []), [currentLines, language]);
  useEffect(() => editor.current?.setLabel(`${label}. ${leave}`), [label, leave, language]);
  useImperativeHandle(ref, () => ({
    select: (from, to) => editor.current?.select(from, to),
    reveal: (line) => editor.current?.reveal(line),
    selection: () => editor.current?.selection() ?? [0, 0],
  }));

  return <div className="editor-monaco" ref={host} />;
}
