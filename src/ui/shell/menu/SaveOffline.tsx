import { useEffect, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { checkSaved, removeOffline, saveOffline, useOffline } from './offline.ts';

export function SaveOffline(): ReactNode {
  const text = useWords().offline;
  const { state } = useOffline();
  useEffect(checkSaved, []);
  const saved = state === 'saved' || state === 'update-waiting';
  const inactive = state === 'saving' || state === 'unavailable';
  return (
    <div className="stack">
      <button
        type="button"
        className="button"
        aria-disabled={inactive}
        onClick={inactive ? undefined : saved ? () => void removeOffline() : saveOffline}
      >
        {saved ? text.remove : text.save}
      </button>
      <p className="muted" role="status">
        {text.states[state]}
      </p>
    </div>
  );
}
