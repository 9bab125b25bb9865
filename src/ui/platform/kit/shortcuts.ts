import { useEffect, useEffectEvent } from 'react';
import { readSettings } from '../storage/settings.ts';
import { isForInputMethod } from './input-method.ts';

/** A presentation remote sends these, and the focus may be anywhere when it does. */
const REMOTE_KEYS = new Set(['PageDown', 'PageUp']);

function isForPage(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (event.defaultPrevented || isForInputMethod(event)) return false;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return false;
  if (target.closest('dialog, textarea, [data-own-keys]')) return false;
  if (REMOTE_KEYS.has(key)) return true;
  if (target.closest('input, select')) return false;
  if (key === ' ') return !target.closest('button, summary');
  return key.length > 1 || readSettings().letterShortcuts;
}

/** Keys are named as in `KeyboardEvent.key`, with letters in lower case. */
export function useShortcuts(shortcuts: Readonly<Record<string, () => void>>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!Object.hasOwn(shortcuts, name) || !isForPage(event)) return;
    event.preventDefault();
    shortcuts[name]?.();
  });
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
