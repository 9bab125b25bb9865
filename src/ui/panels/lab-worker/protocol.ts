import type {
  Author,
  Crowd,
  CrowdProgress,
  Move,
  Schedule,
  Search,
  SearchProgress,
} from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';

export type Request = { readonly scenario: Scenario } & (
  | { readonly type: 'schedule'; readonly moves: readonly Move[] }
  | { readonly type: 'search' }
  | { readonly type: 'crowd'; readonly clients: number; readonly seed: number }
);

export interface Results {
  schedule: Schedule;
  search: Search;
  crowd: Crowd;
}

export interface Progresses {
  schedule: never;
  search: SearchProgress;
  crowd: CrowdProgress;
}

export type Message =
  /** This author's code is about to run. Without one, the worker is waiting for a download. */
  | { readonly type: 'running'; readonly author: Author | undefined }
  | { readonly type: 'progress'; readonly progress: Progresses[keyof Progresses] }
  | { readonly type: 'result'; readonly result: Results[keyof Results] }
  | { readonly type: 'failure'; readonly reason: string };
