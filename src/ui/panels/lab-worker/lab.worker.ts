import {
  judgeScenario,
  runCrowd,
  schedule,
  type CrowdProgress,
  type JudgeProgress,
  type LabHost,
  type Move,
} from '../../../lab/index.ts';
import type { ProgramText, Scenario } from '../../../lab/scenario.ts';
import type { WorkerCall } from '../../platform/workers/protocol.ts';
import { guard, serve } from '../../platform/workers/serve.ts';

export interface JudgeRequest {
  readonly scenario: Scenario;
  readonly programs: readonly ProgramText[];
  readonly clients: number;
}

const host: LabHost = {
  heartbeat: guard,
  lua: async () => (await import('../../platform/workers/lua.ts')).browserLua(),
};

const methods = {
  schedule: ({ scenario, moves }: { scenario: Scenario; moves: readonly Move[] }) =>
    schedule(scenario, moves, host),
  judge: ({ scenario, programs, clients }: JudgeRequest, call: WorkerCall<JudgeProgress>) =>
    judgeScenario(scenario, programs, host, { ...call, clients }),
  crowd: (
    { scenario, ...crowd }: { scenario: Scenario; clients: number; seed: number },
    call: WorkerCall<CrowdProgress>,
  ) => runCrowd(scenario, host, { ...crowd, ...call }),
};

export type LabMethods = typeof methods;

serve(methods);
