import { useCallback, type ReactNode } from 'react';
import { navigate } from '../../platform/address/route.ts';
import { loadCourse } from '../../platform/content/course.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { blankLesson } from './insert.ts';
import { openText } from './open-draft.ts';

export function NewDialog({ onClose }: { onClose: () => void }): ReactNode {
  const language = useLanguage();
  const { start, paste, samples } = useWords().studio;
  const { value: course, retry } = useLoad(useCallback(() => loadCourse(language), [language]));
  const choice = (label: string, onClick: () => void, className = 'button'): ReactNode => (
    <button key={label} type="button" className={className} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <Dialog title={start.title} className="studio-dialog" onClose={onClose}>
      <p className="muted">{start.lead}</p>
      <div className="studio-starts">
        {choice(start.blank, () => openText('lesson', blankLesson(samples)))}
        {choice(start.sandbox, () => navigate('#/studio/sandbox'))}
        {choice(paste.title, () => navigate('#/studio/paste'))}
      </div>
      <h3>{start.builtIn}</h3>
      {retry && <LoadFailure retry={retry} />}
      {course?.chapters.map(({ id, title, lessons }) => (
        <div key={id} className="studio-chapter" role="group" aria-label={title}>
          <p className="muted">{title}</p>
          {lessons.map((entry) =>
            choice(entry.title, () => navigate(`#/studio/lesson/${entry.id}`), 'quiet'),
          )}
        </div>
      ))}
    </Dialog>
  );
}
