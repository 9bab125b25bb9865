import type { ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';

const SECTIONS = ['course', 'sandbox', 'lab', 'studio', 'history'] as const;

export function SiteLinks({
  section,
  onFollow,
}: {
  section: string | undefined;
  onFollow?: () => void;
}): ReactNode {
  const { nav } = useWords();
  const current = section === 'lesson' ? 'course' : section;
  return (
    <nav className="site-links" aria-label={nav.label}>
      {SECTIONS.map((name) => (
        <a
          key={name}
          className="quiet"
          href={`#/${name}`}
          aria-current={name === current || undefined}
          onClick={onFollow}
        >
          {nav[name]}
        </a>
      ))}
    </nav>
  );
}
