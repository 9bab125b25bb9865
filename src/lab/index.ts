// For a worker or Node. The page itself imports only types from here.

export { runCrowd, type Crowd, type CrowdOptions } from './crowd.ts';
export type { Author, ProgramError, ProgramWarning } from './errors.ts';
export type { LabHost } from './host.ts';
export { judgeScenario } from './judge.ts';
export type { Judgement, JudgeOptions, JudgeProgress, Trial } from './judge.ts';
export type { Verdict } from './check-runner.ts';
export type { Move } from './moves.ts';
export { schedule, type ScheduledClient, type Schedule } from './schedule.ts';
export type { Search, SearchOptions, SearchProgress } from './search-types.ts';
export { tryEveryOrder } from './search.ts';
export type { OrderEnding } from './tally.ts';
export type { CrowdProgress } from './crowd-simulation.ts';
