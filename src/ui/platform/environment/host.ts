import type { FrameMessage, HostMessage } from './messages.ts';

/** Any page may embed the site, and nothing that is told to it is private. */
export function tellHost(message: FrameMessage): void {
  parent.postMessage(message, '*');
}

/** Gives the function that stops listening. */
export function hearHost(hear: (message: HostMessage) => void): () => void {
  const listener = ({ source, data }: MessageEvent<HostMessage | null>): void => {
    if (source === parent && data?.multiExec) hear(data);
  };
  addEventListener('message', listener);
  return () => removeEventListener('message', listener);
}
