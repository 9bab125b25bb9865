import type { ClientId } from '../engine/action.ts';
import type { Refusal } from '../engine/limits.ts';
import type { Language } from '../language.ts';
import { describeRefusal } from '../transcript/refusal.ts';
import { say, type Wording } from '../transcript/wording.ts';

/** Whose code: a client's program, or the scenario's check or set-up. */
export type Author = ClientId | 'check' | 'setup';

/** `line` counts from the first line of the program or check, or of the file for the set-up. */
export type ProgramFailure = { readonly line?: number | undefined } & (
  | { readonly cause: 'syntax' | 'exception' | 'unhandled-rejection'; readonly message: string }
  | { readonly cause: 'forgotten-await' | 'endless-loop' | 'memory' | 'import' | 'hung' }
  | { readonly cause: 'check-waits' | 'forgotten-exec' }
  | { readonly cause: 'method-case' | 'wide-character'; readonly found: string }
  | { readonly cause: 'refused'; readonly refusal: Refusal }
);

export type ProgramError = ProgramFailure & { readonly author: Author };

const WORDING: Record<Language, Wording<ProgramFailure>> = {
  en: {
    syntax: ({ message }) => `This is not valid JavaScript: ${message}`,
    exception: ({ message }) => `The program threw an error: ${message}`,
    'unhandled-rejection': ({ message }) =>
      `A promise failed and nothing was waiting for it. Is an await missing? ${message}`,
    'forgotten-await': () =>
      'An await is missing. Without it, this call gives a promise and the program does not wait for the answer.',
    'forgotten-exec': () =>
      'Nothing is sent until exec() is called on the same chain: await redis.multi().set(…).exec().',
    'method-case': ({ found }) =>
      `In ioredis, commands are in lower case. Write ${found.toLowerCase()}, not ${found}.`,
    'wide-character': ({ found }) =>
      `JavaScript does not know the character ${found}. Use plain ASCII punctuation and quotes.`,
    'endless-loop': () => 'The program seems to loop for ever without waiting for Redis.',
    memory: () => 'The program used more memory than the lab allows.',
    import: () => 'Programs cannot import modules. redis and sleep are ready to use.',
    hung: () => 'The program stopped responding, probably in an endless loop, and was ended.',
    'check-waits': () => 'A check runs after the end, so it cannot sleep or wait for anything.',
    refused: ({ refusal }) => describeRefusal(refusal, 'en'),
  },
  'zh-CN': {
    syntax: ({ message }) => `JavaScript 语法有误：${message}`,
    exception: ({ message }) => `程序抛出了异常：${message}`,
    'unhandled-rejection': ({ message }) =>
      `有个 Promise 失败了，却没有代码在等它。是不是漏了 await？${message}`,
    'forgotten-await': () => '这里漏了 await。不写 await，拿到的只是 Promise，程序也不会等结果。',
    'forgotten-exec': () =>
      '命令还没发出去，要在同一条链的末尾调用 exec()：await redis.multi().set(…).exec()。',
    'method-case': ({ found }) =>
      `ioredis 的命令名全是小写，${found} 要写成 ${found.toLowerCase()}。`,
    'wide-character': ({ found }) => `代码里混进了全角符号 ${found}，请切到英文输入法重新输入。`,
    'endless-loop': () => '程序似乎陷入了死循环，一直没有停下来等 Redis 回复。',
    memory: () => '程序占用的内存超出了实验室的上限。',
    import: () => '程序里不能导入模块。redis 和 sleep 已经备好，直接用就行。',
    hung: () => '程序没有响应，多半是死循环，已被终止。',
    'check-waits': () => '检查代码在一切结束后才运行，不能休眠，也不能阻塞等待。',
    refused: ({ refusal }) => describeRefusal(refusal, 'zh-CN'),
  },
};

/** The message alone: the page shows the author and the line beside it. */
export function describeProgramError(error: ProgramFailure, language: Language): string {
  return say(WORDING[language], error);
}
