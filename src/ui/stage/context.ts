import { createContext, use } from 'react';
import { create } from 'zustand';
import type { Scene } from '../../run/scene.ts';
import type { Frame, StageControls } from './stage.ts';

export interface StageContextValue {
  readonly frame: Frame;
  readonly controls: StageControls;
  /** While a prediction is open, whatever would give it away is hidden. */
  readonly concealed: boolean;
}

export const StageContext = createContext<StageContextValue | undefined>(undefined);

export function useStage(): StageContextValue {
  const stage = use(StageContext);
  if (!stage) throw new Error('useStage is used outside a StageLayout');
  return stage;
}

/** Where the run on the stage comes from, when it follows a lesson step for step. */
export type Source =
  | { readonly kind: 'built-in'; readonly id: string }
  | { readonly kind: 'scenario'; readonly id: string }
  | {
      readonly kind: 'markdown';
      readonly markdown: string;
      readonly draft?: boolean;
      /** A scenario whose programs are a student's. */
      readonly answered?: boolean;
    };

/** A stage that has left its source's steps. */
export interface Departed {
  readonly from: Source | undefined;
  /** The visitor's own run, which is not the stage's while that shows a solution. */
  readonly own: Pick<Scene, 'actions' | 'position'> | undefined;
  /** The stage shows the visitor's own attempt at a goal. */
  readonly attempt: boolean;
}

export interface Showing {
  readonly frame: Frame;
  readonly title: string;
  readonly source: Source | undefined;
  readonly away?: Departed | undefined;
  /** The challenge or scenario that this is shared as an answer to. */
  readonly task?: Source | undefined;
  /** Where the source opens when its address names no step. */
  readonly openingStep?: number | undefined;
}

/** What the page's stage shows, for the tools that stand outside it: share, export, present. */
export const useShowing = create<{ showing: Showing | undefined }>(() => ({ showing: undefined }));
