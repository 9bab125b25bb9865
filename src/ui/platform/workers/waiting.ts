import { create } from 'zustand';

/** Anything quicker goes unmentioned. */
const NOTICEABLE_MS = 2000;

interface Wait {
  readonly stop: (() => void) | undefined;
}

/** What has kept the visitor waiting for long enough to deserve a word. */
export const useWaits = create<{ waits: readonly Wait[] }>(() => ({ waits: [] }));

/** Gives the function that ends the wait. `stop` lets the visitor give up on it. */
export function beginWait(stop?: () => void): () => void {
  const wait = { stop };
  const timer = setTimeout(
    () => useWaits.setState(({ waits }) => ({ waits: [...waits, wait] })),
    NOTICEABLE_MS,
  );
  return () => {
    clearTimeout(timer);
    const { waits } = useWaits.getState();
    if (waits.includes(wait)) useWaits.setState({ waits: waits.filter((other) => other !== wait) });
  };
}
