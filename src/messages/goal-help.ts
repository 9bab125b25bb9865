import type { Language } from '../language.ts';
import { goalHelp as en } from './en/goal-help.ts';
import { goalHelp as zhCN } from './zh-CN/goal-help.ts';

/** What each word of a `goal` or `cases` fence means, for those who write challenges. */
export const GOAL_HELP: Record<Language, typeof en> = { en, 'zh-CN': zhCN };
