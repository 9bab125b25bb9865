import type { Language } from '../language.ts';
import type { CliWords } from './cli-words.ts';
import { cli as en } from './en/cli.ts';
import { cli as zhCN } from './zh-CN/cli.ts';

export const CLI_WORDS: Record<Language, CliWords> = { en, 'zh-CN': zhCN };
