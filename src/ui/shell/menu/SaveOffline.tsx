import { useEffect, useState, type ReactNode } from 'react';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useWords } from '../../platform/words/language.ts';
import { checkSaved, forgetSaved, removeOffline, saveOffline, useOffline } from './offline.ts';

export function SaveOffline(): ReactNode {
  const text = useWords().offline;
  const { state, progress } = useOffline();
  const [kept, setKept] = useState(false);
  useEffect(() => {
    checkSaved();
    addEventListener('focus', checkSaved);
    return () => {
      removeEventListener('focus', checkSaved);
      forgetSaved();
    };
  }, []);
  const saved = state === 'saved' || state === 'update-waiting';
  const inactive = state === undefined || state === 'saving' || state === 'unavailable';
  const remove = (): void => void removeOffline().then((removed) => setKept(!removed));
  return (
    <div className="stack">
      <button
        type="button"
        className="button"
        aria-disabled={inactive}
        onClick={inactive ? undefined : saved ? remove : saveOffline}
      >
        {saved ? text.remove : text.save}
      </button>
      <p className="muted" role="status">
        {text.states[state ?? 'unsaved']}
      </p>
      {state === 'saving' && (
        <div className="offline-progress muted">
          <progress aria-label={text.states.saving} value={progress?.saved} max={progress?.total} />
          {progress && text.progress(progress.saved, progress.total)}
        </div>
      )}
      {saved && kept && <Notice>{text.kept}</Notice>}
    </div>
  );
}
