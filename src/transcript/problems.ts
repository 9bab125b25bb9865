import type { Language } from '../language.ts';
import { MAX_CLIENTS } from './transcript.ts';
import { say, type Wording } from './wording.ts';

export type TranscriptProblem = { readonly line: number } & (
  | { readonly cause: 'stray-text' | 'quotes' | 'curly-quote' | 'stray-end' | 'stray-late-reply' }
  | { readonly cause: 'client-number' | 'unknown-directive' | 'late-start'; readonly found: string }
  | { readonly cause: 'directive-usage'; readonly usage: string }
  | { readonly cause: 'pipeline-not-ended' | 'pipeline-already-open'; readonly client: number }
  | { readonly cause: 'ambiguous-end' }
);

const DIRECTIVES = '@wait, @idle, @expire, @disconnect, @cancel, @pipeline, @end, @seed, @date';

export const TRANSCRIPT_WORDING: Record<Language, Wording<TranscriptProblem>> = {
  en: {
    'stray-text': () =>
      'This line is not a command and follows none. Start a command with its client, as in "1> GET name".',
    quotes: () =>
      'A quote is not closed, or no space follows it. redis-cli would answer "Invalid argument(s)".',
    'curly-quote': () => 'An argument starts with a curly quote. Use the straight quotes " or \'.',
    'stray-end': () => 'There is no open pipeline for this @end to close.',
    'stray-late-reply': () => 'A late reply belongs under the action that ends the wait.',
    'client-number': ({ found }) => `Clients are numbered 1 to ${MAX_CLIENTS}, not ${found}.`,
    'unknown-directive': ({ found }) => `${found} is not a directive. Use one of ${DIRECTIVES}.`,
    'late-start': ({ found }) => `${found} belongs at the top, before the first action.`,
    'directive-usage': ({ usage }) => `Write this directive as in "${usage}".`,
    'pipeline-not-ended': ({ client }) => `This pipeline of client ${client} has no @end.`,
    'pipeline-already-open': ({ client }) =>
      `Client ${client} already has an open pipeline. Close it with @end first.`,
    'ambiguous-end': () => 'Several pipelines are open. Name the client, as in "@end 1".',
  },
  'zh-CN': {
    'stray-text': () => '这一行不是命令，前面也没有命令。命令要以客户端编号开头，如“1> GET name”。',
    quotes: () => '引号没有闭合，或者闭合后缺少空格。redis-cli 会报“Invalid argument(s)”。',
    'curly-quote': () => '有个参数以中文引号开头，请改用英文引号 " 或 \'。',
    'stray-end': () => '这个 @end 没有对应的 @pipeline。',
    'stray-late-reply': () => '阻塞命令的回复，要写在让它结束等待的那一步下面。',
    'client-number': ({ found }) => `客户端编号只能是 1 到 ${MAX_CLIENTS}，不能是 ${found}。`,
    'unknown-directive': ({ found }) => `没有 ${found} 这条指令。可用的有：${DIRECTIVES}。`,
    'late-start': ({ found }) => `${found} 要写在最前面，放在第一步之前。`,
    'directive-usage': ({ usage }) => `这条指令应该写成“${usage}”的形式。`,
    'pipeline-not-ended': ({ client }) => `客户端 ${client} 的这个管道缺少 @end。`,
    'pipeline-already-open': ({ client }) => `客户端 ${client} 的上一个管道还没结束，请先写 @end。`,
    'ambiguous-end': () => '同时有多个管道没结束，请写明客户端，如“@end 1”。',
  },
};

/** The cause in words. The caller shows the line. */
export function describeTranscriptProblem(problem: TranscriptProblem, language: Language): string {
  return say(TRANSCRIPT_WORDING[language], problem);
}
