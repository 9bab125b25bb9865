import { useEffect, useState, type ReactNode } from 'react';
import { useWords } from '../words/language.ts';

/**
 * `navigator.clipboard` is missing over plain HTTP, which is how a classroom may be served, and older
 * WebKit copies nothing but a selection. The field stands by the button, as a dialog makes the rest inert.
 */
function copy(content: string, button: HTMLElement): boolean {
  const field = document.createElement('textarea');
  field.value = content;
  // A phone raises no keyboard for a read-only field, and does not zoom to one of this type size.
  field.readOnly = true;
  field.style.cssText = 'position:fixed;top:0;left:0;opacity:0;font-size:16px';
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, content.length);
  const copied = document.execCommand('copy');
  button.focus({ preventScroll: true });
  field.remove();
  return copied;
}

export function CopyButton({ content, label }: { content: string; label?: string }): ReactNode {
  const text = useWords();
  const [result, setResult] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setResult(undefined), 2000);
    return () => clearTimeout(timer);
  }, [result]);
  return (
    <button
      type="button"
      className="button small"
      aria-live="polite"
      onClick={({ currentTarget }) =>
        setResult(copy(content, currentTarget) ? text.copied : text.copyFailed)
      }
    >
      {result ?? label ?? text.copy}
    </button>
  );
}
