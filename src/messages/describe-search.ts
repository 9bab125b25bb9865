import type { Search } from '../lab/search-types.ts';
import type { Language } from '../language.ts';
import { search as en } from './en/search.ts';
import type { SearchWords } from './search-words.ts';
import { search as zhCN } from './zh-CN/search.ts';

export const SEARCH_WORDS: Record<Language, SearchWords> = { en, 'zh-CN': zhCN };

/** What helps to explain the failing orders. */
export function describeFailures({ stuck, lapse }: Search, language: Language): string[] {
  const words = SEARCH_WORDS[language];
  return [
    stuck > 0n && words.stuck(stuck),
    lapse && (lapse.isLock ? words.sleepOutlastsLock : words.keyLapses(lapse)),
  ].filter((note) => typeof note === 'string');
}

/** What these safe searches took for granted. */
export function describeAssumptions(searches: readonly Search[], language: Language): string[] {
  const words = SEARCH_WORDS[language];
  return [
    searches.some(({ assumesPromptHolders }) => assumesPromptHolders) && words.promptHolders,
    searches.some(({ usedRandom }) => usedRandom) && words.oneSeed,
    searches.some(({ usedClock }) => usedClock) && words.instantCommands,
  ].filter((note) => typeof note === 'string');
}
