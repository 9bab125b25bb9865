/**
 * A button that goes away when pressed would drop the keyboard's focus to the top of the page.
 * This hands it to the nearest thing around the button that remains and has a tabindex.
 */
export function catchDroppedFocus(root: HTMLElement): void {
  let path: EventTarget[] = [];
  root.addEventListener('focusin', (event) => (path = event.composedPath()));
  new MutationObserver(() => {
    const [last] = path;
    if (!(last instanceof Node) || last.isConnected) return;
    const home = path.find(
      (around) =>
        around instanceof HTMLElement && around.isConnected && around.hasAttribute('tabindex'),
    );
    path = [];
    // An embed whose reader has gone back to the article must not pull them in again.
    if (
      home instanceof HTMLElement &&
      document.hasFocus() &&
      document.activeElement === document.body
    )
      home.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
