import type { TranscriptProblem } from '../../transcript/problems.ts';
import { DIRECTIVE_NAMES, MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { Wording } from '../wording.ts';

export const transcriptProblems: Wording<TranscriptProblem> = {
  'stray-text': () => '这一行不是命令，前面也没有命令。命令要以客户端编号开头，如“1> GET name”。',
  quotes: () => '引号没有闭合，或者闭合后缺少空格。redis-cli 会报“Invalid argument(s)”。',
  'curly-quote': () => '有个参数以中文引号开头，请改用英文引号 " 或 \'。',
  'stray-end': () => '这个 @end 没有对应的 @pipeline。',
  'stray-late-reply': () => '阻塞命令的回复，要写在让它结束等待的那一步下面。',
  'client-number': ({ found }) => `客户端编号只能是 1 到 ${MAX_CLIENTS}，不能是 ${found}。`,
  'unknown-directive': ({ found }) =>
    `没有 ${found} 这条指令。可用的有：${DIRECTIVE_NAMES.join(', ')}。`,
  'late-start': ({ found }) => `${found} 要写在最前面，放在第一步之前。`,
  'directive-usage': ({ usage }) => `这条指令应该写成“${usage}”的形式。`,
  'pipeline-not-ended': ({ client }) => `客户端 ${client} 的这个管道缺少 @end。`,
  'pipeline-already-open': ({ client }) => `客户端 ${client} 的上一个管道还没结束，请先写 @end。`,
  'ambiguous-end': () => '同时有多个管道没结束，请写明客户端，如“@end 1”。',
};
