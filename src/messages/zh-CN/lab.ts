import type { Fault } from '../../lab/definition.ts';
import type { ProgramFailure } from '../../lab/errors.ts';
import { MAX_CODE_LENGTH, type LabProblem } from '../../lab/scenario-problems.ts';
import { MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { Wording } from '../wording.ts';
import { refusalText } from './refusal.ts';

export const programFailures: Wording<ProgramFailure> = {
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
  refused: ({ refusal }) => refusalText(refusal),
};

const FAULT_WORDS = { crash: '可能有一个宕机', expiry: '键可能提前过期' };

export function sizeText(clients: number, faults: readonly Fault[], setup: string[]): string {
  return [
    `${clients} 个客户端`,
    ...(setup.length > 0 ? [`先执行 ${setup.join('；')}`] : []),
    ...faults.map((fault) => FAULT_WORDS[fault]),
  ].join('，');
}

export const labProblems: Wording<LabProblem> = {
  'lab-clients': () => `客户端数量只能是 1 到 ${MAX_CLIENTS}。`,
  'lab-order': () => '顺序要依次写出走这一步的客户端，如“order: 1-2-1”；k2 表示客户端 2 宕机。',
  'lab-no-check': () => '场景里要有一个 js check 代码块，写明结束时必须满足的条件。',
  'lab-steps': () => '场景里不写步骤和目标。初始数据请放进 redis setup 代码块。',
  'lab-too-long': () => `一段程序最多 ${MAX_CODE_LENGTH} 个字符。`,
  'lab-setting': ({ found }) =>
    `没有“${found}”这项设置。可以写“clients: 2”或“faults: crash, expiry”。`,
  'lab-size-setting': ({ found }) =>
    `规模里没有“${found}”这项设置。可以写“clients: 3”“faults: crash”或“setup: SET stock 2”。`,
  'lab-size-number': ({ count }) => `size 只能是 1 到 ${count}。`,
  'lab-fault': ({ found }) => `没有“${found}”这种故障。可用的有 crash 和 expiry。`,
  'lab-fence': ({ found }) =>
    `没有“${found}”这种代码块。只有 program 和 solution 后面能跟客户端编号（1 到 ${MAX_CLIENTS}）。`,
  'lab-repeated': ({ found }) => `一个场景只能有一个“${found}”代码块。`,
  'lab-no-program': ({ client }) =>
    `客户端 ${client} 还没有程序。请加一个共用的 js program 代码块，或单独写 js program ${client}。`,
};
