import { useMemo, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { fullness } from '../history/room.ts';
import { savedWork } from '../history/saved-work.ts';
import { useProgress } from '../storage/progress.ts';
import { useWords } from '../words/language.ts';
import { Notice } from './Notice.tsx';
import { SiteOnly } from './SiteOnly.tsx';

/** Stands wherever work is done, and says whatever keeps it from being saved. */
export function SavingNotice({ linked = true }: { linked?: boolean }): ReactNode {
  const { storage, history } = useWords();
  const { versions, trouble: ofWork, unread } = useStore(savedWork.store);
  const ofProgress = useProgress((progress) => progress.trouble);
  const trouble = ofWork ?? ofProgress;
  const filling = useMemo(() => fullness(versions), [versions]);
  if (!trouble && !unread && !filling) return null;
  return (
    <Notice>
      {trouble && <p>{storage[trouble]}</p>}
      {unread && <p>{history.unread[unread === 'newer' ? unread : 'unreadable']}</p>}
      {filling && <p>{history.filling[filling]}</p>}
      {linked && (trouble ?? filling) && (
        <SiteOnly>
          <a href="#/history">{history.manage}</a>
        </SiteOnly>
      )}
    </Notice>
  );
}

export function HistoryLink({ className }: { className?: string }): ReactNode {
  return (
    <SiteOnly>
      <a className={className} href="#/history">
        {useWords().history.link}
      </a>
    </SiteOnly>
  );
}
