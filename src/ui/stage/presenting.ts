import { create } from 'zustand';

const usePresentation = create(() => ({ on: false }));

export function usePresenting(): boolean {
  return usePresentation(({ on }) => on);
}

/** Must be called from a click or a key press, or the browser will not give the whole screen. */
export function setPresenting(on: boolean): void {
  usePresentation.setState({ on });
  // The view works in a window too, where full screen is refused or, as on an iPhone, missing.
  if (on && document.fullscreenEnabled)
    document.documentElement.requestFullscreen().catch(() => undefined);
  if (!on && document.fullscreenElement) void document.exitFullscreen();
}
