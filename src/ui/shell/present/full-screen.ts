// In full screen a browser keeps Esc for itself. A teacher presses it to leave a terminal or close a
// dialog, and must not lose the presentation by it.

import { fillScreen, setPresenting } from '../../stage/presenting.ts';
import { topDialog } from './remote.ts';

/** Chromium can hand Esc to the page, but only over HTTPS or on localhost. */
interface KeyboardLock {
  lock(keys: readonly string[]): Promise<void>;
  unlock(): void;
}

/** Leaving full screen is animated, so its news may come this long after the key. */
const SAME_PRESS_MS = 1000;

/** Does what the key would have done had the page heard it. */
function passOnEscape(): void {
  const dialog = topDialog();
  const focused = document.activeElement;
  if (dialog) dialog.close();
  else if (focused?.matches('input[type=text], input:not([type]), textarea, [data-own-keys] *'))
    focused.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
  else setPresenting(false);
}

/** Gives the function that stops it. */
export function keepFullScreen(): () => void {
  const { keyboard } = navigator as { keyboard?: KeyboardLock };
  keyboard?.lock(['Escape']).catch(() => undefined);
  let heardAt = -Infinity;
  let lost = false;

  function onChange(): void {
    lost = !document.fullscreenElement;
    if (lost && performance.now() - heardAt > SAME_PRESS_MS) passOnEscape();
  }

  // Only a key or a click can win the screen back, and Esc does not count as one.
  function onPress(event: Event): void {
    if (!event.isTrusted) return;
    if (event instanceof KeyboardEvent && event.key === 'Escape') heardAt = performance.now();
    else if (lost) fillScreen();
  }

  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  document.addEventListener('fullscreenchange', onChange, options);
  addEventListener('keydown', onPress, options);
  addEventListener('click', onPress, options);
  return () => {
    stop.abort();
    keyboard?.unlock();
  };
}
