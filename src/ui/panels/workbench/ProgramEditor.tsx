import { useEffect, useRef, type ReactNode } from 'react';
import { CodeEditor, type CodeEditorProps, type EditorHandle } from '../editor/CodeEditor.tsx';

/** About as many characters as a phone fits on one row. */
const ROW_LENGTH = 24;

function rowsOf(code: string): number {
  return code
    .split('\n')
    .reduce((rows, line) => rows + Math.ceil(line.length / ROW_LENGTH || 1), 0);
}

interface ProgramEditorProps extends Omit<CodeEditorProps, 'language' | 'ref'> {
  /** Scrolled to whenever it changes, unless the student is typing. */
  lineInView: number | undefined;
}

export function ProgramEditor({ lineInView, ...props }: ProgramEditorProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorHandle>(null);
  useEffect(() => {
    const typing = box.current?.contains(document.activeElement);
    if (lineInView !== undefined && !typing) editor.current?.reveal(lineInView);
  }, [lineInView]);

  return (
    <div className="lab-editor" ref={box} style={{ '--code-rows': rowsOf(props.value) }}>
      <CodeEditor {...props} ref={editor} language="javascript" />
    </div>
  );
}
