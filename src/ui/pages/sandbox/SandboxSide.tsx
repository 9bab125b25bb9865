import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Changes } from '../../panels/timeline/Changes.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { SiteOnly } from '../../platform/kit/SiteOnly.tsx';
import { useWords } from '../../platform/words/language.ts';
import type { Frame, Stage } from '../../stage/stage.ts';
import type { Keeper } from './keeper.ts';
import { isBlank, merge, restore, type SandboxScene } from './scene.ts';

function StorageNotice({
  keeper,
  stage,
}: {
  keeper: Keeper;
  stage: Stage<SandboxScene>;
}): ReactNode {
  const { storage } = useWords();
  const text = useWords().sandbox;
  const { trouble } = useStore(keeper.status);

  async function keepBoth(): Promise<void> {
    const theirs = await keeper.catchUp();
    stage.update((ours) => (theirs ? merge(ours, theirs) : ours));
    await stage.settled();
    const { frame } = stage.store.getState();
    if (frame) keeper.save(frame.scene);
  }

  if (trouble !== 'other-tab') return trouble && <Notice>{storage[trouble]}</Notice>;
  return (
    <Notice>
      <p>{text.otherTab}</p>
      <button type="button" className="button small" onClick={() => void keepBoth()}>
        {text.keepBoth}
      </button>
    </Notice>
  );
}

interface SandboxSideProps {
  frame: Frame<SandboxScene>;
  stage: Stage<SandboxScene>;
  keeper: Keeper | undefined;
}

export function SandboxSide({ frame, stage, keeper }: SandboxSideProps): ReactNode {
  const { nav, whatIf } = useWords();
  const text = useWords().sandbox;
  const { scene, changed } = frame;
  return (
    <>
      <h1>{nav.sandbox}</h1>
      {keeper && <StorageNotice keeper={keeper} stage={stage} />}
      {scene.replaced && (
        <Notice>
          <p>
            {scene.whatIf ? `${whatIf.reordered} ${whatIf.count(changed.size)}` : text.replaced}
          </p>
          <div className="row">
            <button type="button" className="button small" onClick={() => stage.update(restore)}>
              {text.restore}
            </button>
            <button
              type="button"
              className="button small"
              onClick={() =>
                stage.update((last) => ({ ...last, replaced: undefined, whatIf: undefined }))
              }
            >
              {text.keep}
            </button>
          </div>
          {scene.whatIf && <Changes />}
        </Notice>
      )}
      <p>{text.lead}</p>
      {scene.runningSince === undefined && <p className="muted">{text.paused}</p>}
      <div className="sandbox-tips stack">
        <h2>{text.tipsTitle}</h2>
        <ul className="stack">
          {text.tips.map((tip) => (
            <li key={tip}>
              {tip
                .split('`')
                .map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}
            </li>
          ))}
        </ul>
      </div>
      {!isBlank(scene) && (
        <SiteOnly>
          <p>
            <a href="#/studio/sandbox">{text.toLesson}</a>
          </p>
        </SiteOnly>
      )}
    </>
  );
}
