import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { describeScenarioProblem } from '../../../messages/describe-lab.ts';
import {
  isWrongReply,
  isRefusal,
  type LessonProblem,
  type WrongReply,
} from '../../../lesson/problems.ts';
import { CodeEditor, type EditorHandle, type Marker } from '../../panels/editor/CodeEditor.tsx';
import type { Bookmark } from '../../panels/player/scene.ts';
import { useTitle } from '../../platform/address/title.ts';
import { isLong } from '../../platform/content/long-text.ts';
import { lineAt, startOfLine } from '../../platform/content/offsets.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { ReadingPage } from '../../platform/kit/ReadingPage.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { playInWorker } from '../../stage/engine/engine.ts';
import { createChecker, mendReplies, type Checked } from './check.ts';
import { FormatHelp } from './FormatHelp.tsx';
import { insertGoal, insertPrediction, insertStep } from './insert.ts';
import { openText, useDraft, currentDraft } from './open-draft.ts';
import { stepAtLine } from './outline.ts';
import { OpenInLab, Preview, ScenarioPreview } from './Preview.tsx';
import { Problems } from './Problems.tsx';
import { useSettled } from './settled.ts';
import { StudioLayout } from './StudioLayout.tsx';

const INSERTS = { step: insertStep, prediction: insertPrediction, goal: insertGoal };
const MAX_MARKERS = 100;

/** The stage's place. It moves once the cursor rests, and only by an outline of the text as it is now. */
function useCursorBookmark(fresh: Checked | undefined, line: number): Bookmark {
  const [bookmark, setBookmark] = useState({ step: 0, line });
  useEffect(() => {
    if (!fresh) return undefined;
    const step = stepAtLine(fresh.outline, line);
    const timer = setTimeout(
      () =>
        setBookmark((last) => (last.line === line && last.step === step ? last : { step, line })),
      100,
    );
    return () => clearTimeout(timer);
  }, [fresh, line]);
  return bookmark;
}

export function LessonEditor({ id }: { id: string | undefined }): ReactNode {
  const language = useLanguage();
  const { nav } = useWords();
  const text = useWords().studio;
  const open = useDraft('lesson', id);
  const markdown = open.draft?.text ?? '';
  const editor = useRef<EditorHandle>(null);
  const [check] = useState(() => createChecker(playInWorker));
  const settled = useSettled(markdown);
  const { value: checked, retry } = useLoad(useCallback(() => check(settled), [check, settled]));
  const fresh = checked?.markdown === markdown ? checked : undefined;
  const [cursorLine, setCursorLine] = useState(1);
  const bookmark = useCursorBookmark(fresh, cursorLine);
  const [nothingToAsk, setNothingToAsk] = useState<string>();
  useTitle([checked?.lesson.title, nav.studio].filter(Boolean).join(' · '));

  const { id: draftId, setText } = open;
  /** An edit worked out from an older text would undo what was typed since. */
  const edit = useCallback(
    (from: string, to: string): boolean => {
      const current = currentDraft(draftId)?.text === from;
      if (current) flushSync(() => setText(to));
      return current;
    },
    [draftId, setText],
  );
  const fix = useCallback(
    (wrong: readonly WrongReply[]) =>
      checked && edit(checked.markdown, mendReplies(checked.markdown, wrong)),
    [checked, edit],
  );
  const markers = useMemo(
    () =>
      (checked?.problems ?? []).slice(0, MAX_MARKERS).map((problem): Marker => ({
        line: problem.line,
        message: describeScenarioProblem(problem, language),
        fix: isWrongReply(problem) ? { label: text.fix, apply: () => fix([problem]) } : undefined,
      })),
    [checked, language, text, fix],
  );

  async function insert(what: keyof typeof INSERTS): Promise<void> {
    const line = lineAt(markdown, editor.current?.selection()[0] ?? 0);
    const base = fresh ?? (await check(markdown).catch(() => undefined));
    const insertion = base && INSERTS[what](base, line, text.samples);
    if (base && !insertion) setNothingToAsk(markdown);
    if (insertion && edit(markdown, insertion.markdown))
      editor.current?.select(...insertion.selection);
  }

  function goTo(line: number): void {
    const offset = startOfLine(markdown, line);
    editor.current?.select(offset, offset);
  }

  const refusal = checked?.problems.find((problem) => isRefusal(problem as LessonProblem));
  const hasNoSteps = checked && !checked.scenario && !refusal && !checked.outcomes.length;
  let preview: ReactNode;
  if (refusal) preview = <Notice>{describeScenarioProblem(refusal, language)}</Notice>;
  else if (checked?.scenario) preview = <ScenarioPreview scenario={checked.scenario} />;
  else if (checked)
    preview = <Preview lesson={checked.lesson} markdown={checked.markdown} bookmark={bookmark} />;
  else if (isLong(markdown) && !retry) preview = <ReadingPage />;

  return (
    <StudioLayout kind="lesson" {...{ open, markdown, preview }}>
      <div className="studio-inserts">
        {checked?.scenario ? (
          <OpenInLab markdown={markdown} />
        ) : (
          (['step', 'prediction', 'goal'] as const).map((what) => (
            <button
              key={what}
              type="button"
              className="quiet small"
              aria-label={text.insert(text.parts[what])}
              onClick={() => void insert(what)}
            >
              <Icon name="plus" /> {text.parts[what]}
            </button>
          ))
        )}
        <FormatHelp />
      </div>
      <div className="studio-editor">
        <CodeEditor
          ref={editor}
          language="lesson"
          label={text.editor}
          value={markdown}
          onChange={setText}
          markers={markers}
          onCursorLine={setCursorLine}
        />
      </div>
      {retry && <LoadFailure retry={retry} />}
      {nothingToAsk === markdown && <Notice>{text.nothingToAsk}</Notice>}
      {checked && (
        <Problems
          problems={checked.problems}
          markers={markers}
          stale={!fresh}
          busy={!fresh && !retry && isLong(markdown)}
          onGoTo={goTo}
          onFixAll={fix}
        >
          {hasNoSteps && (
            <p className="studio-problem">
              <span>{text.noSteps}</span>
              <button
                type="button"
                className="button small"
                onClick={() => openText('article', markdown)}
              >
                {text.readAsArticle}
              </button>
            </p>
          )}
        </Problems>
      )}
    </StudioLayout>
  );
}
