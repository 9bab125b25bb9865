import { create } from 'zustand';

const usePresentation = create(() => ({ on: false }));

export function usePresenting(): boolean {
  return usePresentation(({ on }) => on);
}

/** Must be called from a click or a key press, or the browser will not give the whole screen. */
export function fillScreen(): void {
  // The view works in a window too, where full screen is refused or, as on an iPhone, missing.
  if (!document.fullscreenEnabled) return;
  document.documentElement
    .requestFullscreen()
    // The key that asked for it may have ended the presentation.
    .then(() => (usePresentation.getState().on ? undefined : document.exitFullscreen()))
    .catch(() => undefined);
}

export function setPresenting(on: boolean): void {
  usePresentation.setState({ on });
  if (on) fillScreen();
  else if (document.fullscreenElement) void document.exitFullscreen();
}
