import * as monaco from 'monaco-editor/editor';
import { editBetween } from '../../../platform/content/offsets.ts';
import type { CodeEditorProps, CurrentLine, EditorHandle, Marker } from '../types.ts';
import { MARKERS } from './providers.ts';
import './setup.ts';

export interface Editor extends EditorHandle {
  readonly setText: (text: string) => void;
  readonly setMarkers: (markers: readonly Marker[]) => void;
  readonly setCurrentLines: (lines: readonly CurrentLine[]) => void;
  readonly setLabel: (label: string) => void;
  readonly dispose: () => void;
}

interface Listeners {
  readonly onChange: (text: string) => void;
  readonly onCursorLine: (line: number) => void;
}

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  tabFocusMode: true,
  editContext: false,
  lineNumbersMinChars: 3,
  padding: { top: 8, bottom: 8 },
  wordWrap: 'on',
  minimap: { enabled: false },
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, useShadows: false },
  fixedOverflowWidgets: true,
  guides: { indentation: false },
  folding: false,
  wordBasedSuggestions: 'off',
  // Enter after a whole command, such as GET, must start a line and not pick a longer command.
  acceptSuggestionOnEnter: 'smart',
  quickSuggestions: { other: 'on', comments: 'off', strings: 'off' },
  suggest: { showIcons: false },
  unusualLineTerminators: 'off',
};

/** As wide as `.editor-badge` in editor.css. */
const LANE_EM = 1.15;

export function createEditor(
  host: HTMLElement,
  firstText: string,
  id: CodeEditorProps['language'],
  listeners: Listeners,
): Editor {
  const model = monaco.editor.createModel(firstText, id);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({ tabSize: 2, insertSpaces: true });
  /** The gutter has a lane for each client. It never narrows, or the code would move as they finish. */
  let lanes = 0;
  function typeOptions(): monaco.editor.IEditorOptions {
    const style = getComputedStyle(host);
    const fontSize = parseFloat(style.fontSize);
    return {
      fontFamily: style.fontFamily,
      fontSize,
      lineHeight: Math.round(parseFloat(style.lineHeight)),
      lineDecorationsWidth: Math.round((0.7 + lanes * LANE_EM) * fontSize),
    };
  }
  const editor = monaco.editor.create(host, { ...OPTIONS, ...typeOptions(), model });
  // A presentation changes the size of the type, and of the editor with it.
  const resizing = new ResizeObserver(() => editor.updateOptions(typeOptions()));
  resizing.observe(host);
  const current = editor.createDecorationsCollection();
  let text = firstText;
  let given = firstText;
  let replacing = false;

  model.onDidChangeContent(() => {
    if (replacing) return;
    text = model.getValue();
    listeners.onChange(text);
  });
  editor.onDidChangeCursorPosition(({ position }) => listeners.onCursorLine(position.lineNumber));

  // A list of problems that grows under the editor must not cover the line being typed.
  editor.onDidLayoutChange(() => {
    const position = editor.getPosition();
    if (position && editor.hasTextFocus()) editor.revealPosition(position);
  });

  const rangeOf = (from: number, to: number): monaco.Range =>
    monaco.Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to));
  const wholeLine = (wanted: number): monaco.Range => {
    const line = Math.min(Math.max(wanted, 1), model.getLineCount());
    const from = model.getLineFirstNonWhitespaceColumn(line) || 1;
    return new monaco.Range(line, from, line, model.getLineMaxColumn(line));
  };

  return {
    setText(wanted) {
      const refused = wanted === given;
      given = wanted;
      if (wanted === text) return;
      text = wanted;
      replacing = true;
      // Left in the history, a refused edit would come back, and be refused, at every undo.
      if (refused) void model.undo();
      const edit = editBetween(model.getValue(), wanted);
      if (edit.text || edit.to > edit.from) {
        model.pushStackElement();
        const range = rangeOf(edit.from, edit.to);
        model.pushEditOperations(editor.getSelections(), [{ range, text: edit.text }], () => null);
        model.pushStackElement();
      }
      replacing = false;
    },
    setMarkers(markers) {
      MARKERS.set(model, markers);
      const severity = monaco.MarkerSeverity.Error;
      const shown = markers.map(({ line, message }) => ({
        ...wholeLine(line).toJSON(),
        message,
        severity,
      }));
      monaco.editor.setModelMarkers(model, 'multi-exec', shown);
    },
    setCurrentLines(lines) {
      lanes = Math.max(lanes, ...lines.map(({ client }) => client));
      editor.updateOptions(typeOptions());
      current.set(
        lines.map(({ line, client }) => ({
          range: wholeLine(line),
          options: {
            isWholeLine: true,
            className: 'editor-current',
            firstLineDecorationClassName: `editor-badge editor-client-${client}`,
          },
        })),
      );
    },
    setLabel(ariaLabel) {
      editor.updateOptions({ ariaLabel });
    },
    select(from, to) {
      editor.layout();
      editor.setSelection(rangeOf(from, to));
      editor.revealRangeInCenterIfOutsideViewport(rangeOf(from, to));
      editor.focus();
    },
    reveal: (line) => editor.revealLineInCenterIfOutsideViewport(line),
    selection() {
      const range = editor.getSelection() ?? rangeOf(0, 0);
      return [
        model.getOffsetAt(range.getStartPosition()),
        model.getOffsetAt(range.getEndPosition()),
      ];
    },
    dispose() {
      resizing.disconnect();
      editor.dispose();
      model.dispose();
    },
  };
}
