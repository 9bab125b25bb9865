import type { Language } from '../language.ts';
import { commands as en } from './en/commands.ts';
import { commands as zhCN } from './zh-CN/commands.ts';

const COMMANDS: Record<Language, Readonly<Record<string, string>>> = { en, 'zh-CN': zhCN };

/** `name` is in upper case, as the command table has it. */
export function describeCommand(name: string, language: Language): string | undefined {
  return COMMANDS[language][name];
}
