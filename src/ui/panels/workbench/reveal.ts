/** A terminal's heading and its first few lines. */
const ENOUGH_STAGE_PX = 220;

/**
 * In one column the scheduler is at hand while the stage may be far below. This brings up the code
 * and the stage. It is not scrollIntoView, which would also scroll the page around an embed.
 */
export function revealStage(lab: HTMLElement | null): void {
  const scroller = lab?.querySelector('.stage-frame');
  if (!scroller) return;
  const { top, bottom } = scroller.getBoundingClientRect();
  const topOf = (part: string): number =>
    scroller.querySelector(part)?.getBoundingClientRect().top ?? top;
  const controls = topOf('.controls');
  // Beside the stage or above it, the scheduler would itself be scrolled away.
  const below =
    getComputedStyle(scroller.querySelector('.controls') ?? scroller).position === 'sticky';
  const hidden = topOf('.panes') + ENOUGH_STAGE_PX - Math.min(controls, bottom);
  if (below && hidden > 0) scroller.scrollBy(0, Math.max(hidden, topOf('.lab-programs') - top));
  if (!below && controls > bottom) scroller.scrollBy(0, controls - top);
}
