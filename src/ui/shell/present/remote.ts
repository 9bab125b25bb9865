/** Remotes send one pair or the other. */
const PAGE_KEYS = ['PageDown', 'PageUp'];
const ARROW_KEYS = ['ArrowRight', 'ArrowLeft'];

export function topDialog(): HTMLDialogElement | undefined {
  return [...document.querySelectorAll<HTMLDialogElement>('dialog[open]')].at(-1);
}

function closeOnStep(event: KeyboardEvent): void {
  const dialog = topDialog();
  const { key, target } = event;
  const usesArrows = target instanceof Element && target.matches('input, select, [role=tab], pre');
  if (!dialog || !(PAGE_KEYS.includes(key) || (ARROW_KEYS.includes(key) && !usesArrows))) return;
  // The press is spent on the dialog, so the class misses no step behind it.
  event.preventDefault();
  dialog.close();
}

/** A remote has no Esc, so its keys close a dialog such as the QR code. Gives the function that stops it. */
export function letRemotePassDialogs(): () => void {
  addEventListener('keydown', closeOnStep, true);
  return () => removeEventListener('keydown', closeOnStep, true);
}
