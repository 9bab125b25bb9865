import type { Ref } from 'react';

export interface Marker {
  readonly line: number;
  readonly message: string;
  readonly fix?: { readonly label: string; readonly apply: () => void } | undefined;
}

export interface CurrentLine {
  readonly line: number;
  readonly client: number;
}

export interface EditorHandle {
  /** Focuses the editor and brings the selection into view. Offsets count in the text with LF endings. */
  readonly select: (from: number, to: number) => void;
  /** Scrolls to a line, and leaves the focus and the selection alone. */
  readonly reveal: (line: number) => void;
  readonly selection: () => readonly [from: number, to: number];
}

export interface CodeEditorProps {
  /** A new value is applied as an edit that can be undone. Give another document its own `key`. */
  value: string;
  onChange: (value: string) => void;
  language: 'lesson' | 'javascript';
  label: string;
  markers?: readonly Marker[] | undefined;
  /** Where each client stands. */
  currentLines?: readonly CurrentLine[] | undefined;
  onCursorLine?: ((line: number) => void) | undefined;
  ref?: Ref<EditorHandle> | undefined;
}
