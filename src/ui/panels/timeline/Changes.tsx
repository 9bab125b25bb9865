import type { ReactNode } from 'react';
import { clientOf } from '../../../run/scene.ts';
import { repliesOf } from '../../../run/what-if.ts';
import { ClientBadge } from '../../platform/kit/Client.tsx';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';
import { actionLabel, shorten } from '../../stage/describe.ts';
import { StepLink } from '../explain/StepLink.tsx';
import './changes.css';

const MAX_CHANGES = 4;
const MAX_REPLY_LENGTH = 100;

/** The first replies that a moved step changed, before and after. A terminal may have scrolled past them. */
export function Changes(): ReactNode {
  const text = useWords();
  const { scene, outcomes, changed } = useStage().frame;
  const replies = repliesOf(scene.actions, outcomes);
  const listed = [...scene.actions.entries()]
    .filter(([, action]) => changed.has(action))
    .slice(0, MAX_CHANGES);
  return (
    <ul className="changes">
      {listed.map(([index, action]) => (
        <li key={index}>
          <p>
            <ClientBadge client={clientOf(action) ?? 0} />{' '}
            <code>{shorten(actionLabel(action, text), 30)}</code> <StepLink action={index} />
          </p>
          <del>{shorten(changed.get(action) || '…', MAX_REPLY_LENGTH)}</del> →{' '}
          <ins>{shorten(replies.get(action) || '…', MAX_REPLY_LENGTH)}</ins>
        </li>
      ))}
    </ul>
  );
}
