import {
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type RefObject,
} from 'react';
import { editBetween, lineAt } from '../../platform/content/offsets.ts';
import type { CodeEditorProps } from './types.ts';
import './editor.css';

interface PlainEditorProps extends Omit<CodeEditorProps, 'language' | 'markers'> {
  markers?: readonly { readonly line: number }[] | undefined;
  highlighted?: readonly number[] | undefined;
  placeholder?: string;
  /** Gets the selection if the editor goes away while it has the focus. */
  leftAt?: RefObject<readonly [number, number] | undefined>;
  onComposing?: (composing: boolean) => void;
}

/** The numbers are drawn by a hidden copy of the text, which in a longer one would slow typing. */
const MAX_NUMBERED_LINES = 1500;

/** Browsers take seconds to insert a longer text as if it were typed. */
const MAX_UNDOABLE = 20_000;

/** Setting `value` would empty the undo history. Only `execCommand` adds to it, and that needs the focus. */
function replaceText(area: HTMLTextAreaElement, value: string): void {
  const { from, to, text } = editBetween(area.value, value);
  const focused = document.activeElement;
  area.inputMode = 'none';
  area.focus({ preventScroll: true });
  if (document.activeElement === area && document.hasFocus() && text.length <= MAX_UNDOABLE) {
    area.setSelectionRange(from, to);
    document.execCommand(text ? 'insertText' : 'delete', false, text);
  }
  if (area.value !== value) area.value = value;
  if (focused !== area) area.blur();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  area.inputMode = '';
}

export function PlainEditor(props: PlainEditorProps): ReactNode {
  const { value, label, markers = [], currentLines = [], ref, leftAt } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  const box = useRef<HTMLDivElement>(null);
  const replacing = useRef(false);
  const [first] = useState(value);

  useLayoutEffect(() => {
    if (!area.current || area.current.value === value) return;
    replacing.current = true;
    replaceText(area.current, value);
    replacing.current = false;
  });
  useLayoutEffect(() => {
    const shown = area.current;
    return () => {
      if (leftAt && shown && document.activeElement === shown)
        leftAt.current = [shown.selectionStart, shown.selectionEnd];
    };
  }, [leftAt]);
  function reveal(line: number): void {
    const row = box.current?.querySelector<HTMLElement>(`li:nth-child(${line})`);
    if (row) box.current?.scrollTo({ top: row.offsetTop - box.current.clientHeight / 3 });
  }
  useImperativeHandle(ref, () => ({
    select(from, to) {
      area.current?.setSelectionRange(from, to);
      area.current?.focus();
      props.onCursorLine?.(lineAt(value, from));
      reveal(lineAt(value, from));
    },
    reveal,
    selection: () => [area.current?.selectionStart ?? 0, area.current?.selectionEnd ?? 0],
  }));

  const lines = value.split('\n', MAX_NUMBERED_LINES + 1);
  const marked = new Set(markers.map(({ line }) => line));
  const highlighted = new Set(props.highlighted);
  return (
    <div className="editor-plain" ref={box}>
      {lines.length <= MAX_NUMBERED_LINES && (
        <ol aria-hidden="true">
          {lines.map((text, index) => {
            const here = currentLines.filter(({ line }) => line === index + 1);
            return (
              <li
                key={index}
                data-client={here[0]?.client}
                data-marked={marked.has(index + 1)}
                data-highlighted={highlighted.has(index + 1)}
              >
                {here.length > 0 && (
                  <span className="editor-clients">
                    {here.map(({ client }) => (
                      <span key={client} className="client-badge" data-client={client} />
                    ))}
                  </span>
                )}
                <span>{text}</span>
              </li>
            );
          })}
        </ol>
      )}
      <textarea
        ref={area}
        aria-label={label}
        placeholder={props.placeholder}
        defaultValue={first}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        autoComplete="off"
        onChange={({ currentTarget }) => replacing.current || props.onChange(currentTarget.value)}
        onSelect={({ currentTarget: { value: text, selectionStart } }) =>
          props.onCursorLine?.(lineAt(text, selectionStart))
        }
        onCompositionStart={() => props.onComposing?.(true)}
        onCompositionEnd={() => props.onComposing?.(false)}
      />
    </div>
  );
}
