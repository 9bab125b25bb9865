import type { ReactNode } from 'react';
import { handOver } from '../../platform/address/handover.ts';
import { SiteOnly, Unhosted } from '../../platform/kit/SiteOnly.tsx';
import { useWords } from '../../platform/words/language.ts';
import { useShowing } from '../../stage/context.ts';
import type { StageScene } from '../../stage/stage.ts';
import './shared-page.css';

/** Says that the page is someone else's work, and offers to take a copy into one's own. */
export function SharedBanner({
  markdown,
  answer,
}: {
  markdown?: string;
  answer?: boolean;
}): ReactNode {
  const text = useWords().shared;
  const scene = useShowing(({ showing }) => showing?.frame.scene);
  function toSandbox({ start, actions, position, clients }: StageScene): void {
    handOver('#/sandbox', { run: { start, actions, position, clients } });
  }
  return (
    <Unhosted>
      <div className="shared-bar">
        <b>{answer ? text.answer : text.byOthers}</b>
        <SiteOnly>
          {scene && scene.actions.length > 0 && (
            <button type="button" className="link" onClick={() => toSandbox(scene)}>
              {text.toSandbox}
            </button>
          )}
          {markdown !== undefined && (
            <button
              type="button"
              className="link"
              onClick={() => handOver('#/studio', { markdown })}
            >
              {text.editCopy}
            </button>
          )}
        </SiteOnly>
      </div>
    </Unhosted>
  );
}
