import type { ReactNode } from 'react';
import type { Scenario } from '../../../lab/scenario.ts';
import { Dialog } from '../../platform/kit/Dialog.tsx';
import { SiteOnly } from '../../platform/kit/SiteOnly.tsx';
import { useWords } from '../../platform/words/language.ts';
import { Reasons } from '../verdict/Verdict.tsx';
import { CrowdCard, CrowdForm, CrowdNews } from './CrowdParts.tsx';
import { useCrowds } from './crowds.ts';
import { runCrowds, runsOf } from './runs.ts';

interface CrowdDialogProps {
  scenario: Scenario;
  onClose: () => void;
}

/** Runs the student's own programs as a crowd. */
export function CrowdDialog({ scenario, onClose }: CrowdDialogProps): ReactNode {
  const { crowd } = useWords().lab;
  const { state, running, start, retry, cancel } = useCrowds();
  const [run] = runsOf(state);
  return (
    <Dialog title={crowd.open} onClose={onClose}>
      <p className="muted">{crowd.ownLead}</p>
      <CrowdForm
        running={running}
        onCancel={cancel}
        onRun={(clients, seed) => start(runCrowds([{ id: undefined, scenario }], [clients], seed))}
      />
      <div className="stack" aria-live="polite">
        <CrowdNews state={state} retry={retry} />
        {run && <CrowdCard run={run} name={crowd.finished(run.clients)} />}
        {run?.verdict && <Reasons verdict={run.verdict} />}
      </div>
      <SiteOnly>
        <a href="#/lab/crowd">{crowd.more}</a>
      </SiteOnly>
    </Dialog>
  );
}
