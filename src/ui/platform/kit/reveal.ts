const MARGIN_PX = 10;

/**
 * Scrolls one pane just far enough to show an element, or one end of an element too tall for it.
 * Unlike scrollIntoView, it leaves the page around an embed alone.
 */
export function reveal(
  element: Element | null,
  paneSelector: string,
  end: 'head' | 'foot' = 'head',
): void {
  const pane = element?.closest(paneSelector);
  if (!element || !pane) return;
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const toHead = inner.top - outer.top - MARGIN_PX;
  const toFoot = inner.bottom - outer.bottom + MARGIN_PX;
  pane.scrollTop +=
    end === 'head' ? Math.min(Math.max(toFoot, 0), toHead) : Math.max(Math.min(toHead, 0), toFoot);
}
