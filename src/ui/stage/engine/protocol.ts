import type { Action, ClientId } from '../../../engine/action.ts';
import type { KeyRef } from '../../../engine/events.ts';
import type { Start } from '../../../engine/state.ts';
import type { Run } from '../../../run/run.ts';
import type { OutcomeView } from '../../../run/view-outcome.ts';
import type { ServerView } from '../../../run/view.ts';

/** The worker keeps the last run it was sent, so only the actions after `keep` travel. */
export interface ShowRequest {
  readonly start: Start;
  readonly keep: number;
  readonly added: readonly Action[];
  readonly hung: readonly number[];
  readonly position: number;
  readonly keySearch: string;
}

export interface Shown {
  readonly added: readonly OutcomeView[];
  readonly view: ServerView;
}

export interface UnfoldRequest {
  readonly index: number;
  /** Set for the late reply that the action brings to this client. */
  readonly lateFor: ClientId | undefined;
  readonly furtherPages: number;
}

export interface OpenRequest extends KeyRef {
  readonly position: number;
  readonly pages: number;
}

export interface PlayRequest {
  readonly run: Run;
  readonly hung: readonly number[];
}
