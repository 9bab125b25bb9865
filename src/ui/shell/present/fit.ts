// Nobody scrolls for the back of a room, so a part that would be cut off is set smaller instead.

const PARTS = '.side, .lab-brief, .search-panel, .server-body, .terminal-screen';
/** Of the usual size. Anything smaller could not be read, and scrolls after all. */
const SMALLEST = 0.7;
const NOTCH = 0.05;

/** A terminal may lose its older lines, but not its latest command. */
function isCutOff(part: HTMLElement): boolean {
  if (part.scrollWidth > part.clientWidth + 1) return true;
  if (!part.matches('.terminal-screen')) return part.scrollHeight > part.clientHeight + 1;
  const from = part.querySelector('[data-latest]')?.getBoundingClientRect().top;
  const to = part.lastElementChild?.getBoundingClientRect().bottom;
  return from !== undefined && to !== undefined && to - from > part.clientHeight;
}

function fit(part: HTMLElement, smallest: number): void {
  part.style.setProperty('--fit', '1');
  for (let size = 1 - NOTCH; size > smallest - NOTCH / 2 && isCutOff(part); size -= NOTCH)
    part.style.setProperty('--fit', size.toFixed(2));
}

/** Gives the function that stops it. */
export function keepFitted(scale: number): () => void {
  let frame = 0;
  const schedule = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      // The server takes its height before the terminals do.
      for (const part of [...document.querySelectorAll<HTMLElement>(PARTS)].reverse())
        fit(part, SMALLEST / scale);
    });
  };
  const changes = new MutationObserver(schedule);
  changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ['open'] });
  addEventListener('resize', schedule);
  schedule();
  return () => {
    cancelAnimationFrame(frame);
    changes.disconnect();
    removeEventListener('resize', schedule);
  };
}
