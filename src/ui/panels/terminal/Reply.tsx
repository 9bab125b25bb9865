import { useState, type ReactNode } from 'react';
import type { ClientId } from '../../../engine/action.ts';
import type { Printed } from '../../../run/printed.ts';
import { useWords } from '../../platform/words/language.ts';
import { useStage } from '../../stage/context.ts';
import { unfoldReply } from '../../stage/engine/engine.ts';
import { ReplyLines } from './Lines.tsx';

interface ReplyProps {
  printed: Printed;
  index: number;
  lateFor?: ClientId;
}

function FoldedReply({ printed, index, lateFor }: ReplyProps): ReactNode {
  const text = useWords();
  const { scene } = useStage().frame;
  const [longer, setLonger] = useState({ of: printed, pages: 0, shown: printed });
  const { pages, shown } = longer.of === printed ? longer : { pages: 0, shown: printed };

  function showMore(): void {
    unfoldReply(scene, index, lateFor, pages + 1).then(
      (more) => setLonger({ of: printed, pages: pages + 1, shown: more ?? shown }),
      // The button stays, and is the retry.
      () => undefined,
    );
  }

  return (
    <>
      <ReplyLines printed={shown} />
      {shown.folded && (
        <button type="button" className="terminal-link" onClick={showMore}>
          {text.terminal.showMore}
        </button>
      )}
    </>
  );
}

export function Reply(props: ReplyProps): ReactNode {
  return props.printed.folded ? <FoldedReply {...props} /> : <ReplyLines printed={props.printed} />;
}
