import type { ReactNode } from 'react';
import { EMBEDDED } from '../../platform/address/route.ts';
import { useWords } from '../../platform/words/language.ts';
import { useShowing } from '../../stage/context.ts';
import { openInSandbox } from '../sandbox/handover.ts';
import { openInStudio } from '../studio/handover.ts';
import './shared-page.css';

/** Says that the page is someone else's work, and offers to take a copy into one's own. */
export function SharedBanner({ markdown }: { markdown?: string }): ReactNode {
  const text = useWords().shared;
  const scene = useShowing(({ showing }) => showing?.frame.scene);
  // Inside a post, the page around it says whose it is. `?embed` alone must not hide that.
  if (EMBEDDED && window.parent !== window) return null;
  return (
    <div className="shared-bar">
      <b>{text.byOthers}</b>
      {!EMBEDDED && scene && scene.actions.length > 0 && (
        <button type="button" className="link" onClick={() => openInSandbox(scene)}>
          {text.toSandbox}
        </button>
      )}
      {!EMBEDDED && markdown !== undefined && (
        <button type="button" className="link" onClick={() => openInStudio(markdown)}>
          {text.editCopy}
        </button>
      )}
    </div>
  );
}
