import type { ReactNode } from 'react';
import { reloadIfReachable } from '../../platform/kit/load.tsx';
import { useWords } from '../../platform/words/language.ts';
import { useWaits } from '../../platform/workers/waiting.ts';

/** Says that the page is waiting for a download or a worker, and offers to stop. */
export function Waiting(): ReactNode {
  const { waiting: words } = useWords();
  const { waits } = useWaits();
  const stops = waits.flatMap(({ stop }) => stop ?? []);
  return (
    <div className="wait-notice" aria-live="polite">
      {waits.length > 0 && (
        <div className="notice">
          <p>{stops.length > 0 ? words.forWorker : words.forDownload}</p>
          <button
            type="button"
            className="button small"
            onClick={() =>
              stops.length > 0 ? stops.forEach((stop) => stop()) : reloadIfReachable()
            }
          >
            {stops.length > 0 ? words.stop : words.reload}
          </button>
        </div>
      )}
    </div>
  );
}
