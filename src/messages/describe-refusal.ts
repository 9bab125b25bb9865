import type { Refusal } from '../engine/limits.ts';
import type { Language } from '../language.ts';
import { refusalText as en } from './en/refusal.ts';
import { refusalText as zhCN } from './zh-CN/refusal.ts';

const WORDS: Record<Language, typeof en> = { en, 'zh-CN': zhCN };

export function describeRefusal(refusal: Refusal, language: Language): string {
  return WORDS[language](refusal);
}
