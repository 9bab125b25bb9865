import {
  runCrowd,
  schedule,
  tryEveryOrder,
  type CrowdProgress,
  type LabHost,
  type Move,
  type SearchProgress,
} from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';
import type { WorkerCall } from '../../platform/workers/protocol.ts';
import { guard, serve } from '../../platform/workers/serve.ts';

const host: LabHost = {
  heartbeat: guard,
  lua: async () => (await import('../../platform/workers/lua.ts')).browserLua(),
};

const methods = {
  schedule: ({ scenario, moves }: { scenario: Scenario; moves: readonly Move[] }) =>
    schedule(scenario, moves, host),
  search: (scenario: Scenario, call: WorkerCall<SearchProgress>) =>
    tryEveryOrder(scenario, host, call),
  crowd: (
    { scenario, ...crowd }: { scenario: Scenario; clients: number; seed: number },
    call: WorkerCall<CrowdProgress>,
  ) => runCrowd(scenario, host, { ...crowd, ...call }),
};

export type LabMethods = typeof methods;

serve(methods);
