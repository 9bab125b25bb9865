import { memo, useMemo, useState, type ReactNode } from 'react';
import type { Scenario } from '../../../lab/scenario.ts';
import type { Lesson } from '../../../lesson/lesson.ts';
import { LessonPlayer } from '../../panels/player/LessonPlayer.tsx';
import { isOwnRun, type Bookmark, type LessonScene } from '../../panels/player/scene.ts';
import { Prose } from '../../panels/prose/Prose.tsx';
import { handOver, HANDED_SCENARIO } from '../../platform/address/handover.ts';
import { useWords } from '../../platform/words/language.ts';
import { useSavedDetour } from '../../stage/use-saved-detour.ts';

interface PreviewProps {
  lesson: Lesson;
  markdown: string;
  bookmark: Bookmark;
}

/** Memoised, so that a key press in the editor does not draw the stage again. */
export const Preview = memo(function Preview({
  lesson,
  markdown,
  bookmark,
}: PreviewProps): ReactNode {
  const source = useMemo(() => ({ kind: 'markdown', markdown, draft: true }) as const, [markdown]);
  const [detour, setDetour] = useState<LessonScene>();
  useSavedDetour(detour, lesson.title);
  return (
    <LessonPlayer
      {...{ lesson, bookmark, source }}
      onFrame={({ scene }) => setDetour(isOwnRun(scene) ? scene : undefined)}
    />
  );
});

export function OpenInLab({ markdown }: { markdown: string }): ReactNode {
  return (
    <button
      type="button"
      className="button small"
      onClick={() => handOver(`#/lab/${HANDED_SCENARIO}`, { markdown })}
    >
      {useWords().studio.openInLab}
    </button>
  );
}

export function ScenarioPreview({ scenario }: { scenario: Scenario }): ReactNode {
  return (
    <div className="page studio-empty">
      <h1>{scenario.title}</h1>
      <Prose blocks={scenario.opening} />
      <p className="muted">{useWords().studio.scenario}</p>
    </div>
  );
}
