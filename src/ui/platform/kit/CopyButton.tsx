import { useEffect, useState, type ReactNode } from 'react';
import { useWords } from '../words/language.ts';

/** `navigator.clipboard` is missing over plain HTTP, which is how a classroom may be served. */
function copy(content: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', content);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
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
      onClick={() => setResult(copy(content) ? text.copied : text.copyFailed)}
    >
      {result ?? label ?? text.copy}
    </button>
  );
}
