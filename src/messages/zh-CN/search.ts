import type { SearchWords } from '../search-words.ts';

export const search: SearchWords = {
  stopped: {
    cancelled: '搜索已取消。',
    states: '状态太多，超出了搜索的上限。可以减少客户端或命令，休眠也改用固定时长，再试一次。',
    steps: '有些顺序里，客户端走的步数超出了搜索的上限。',
    time: '有客户端在循环里等待过，之后又有程序读了时钟。搜索会跳过没有变化的轮次，所以等得更久时会读到的时间没有试过。请只在循环之前读时钟，或者改成试满固定次数就放弃。',
    error: '程序出错，搜索中止。',
  },
  runaway:
    '这里反复执行，搜索又无法证明每一轮都没有变化。请先确认循环能结束。等锁请用 while (…) await sleep(50) 这样的简单循环，别计数、别读时钟、别按随机数做判断，也别用递归或类。',
  sleepOutlastsLock:
    '最短的出错顺序里，有客户端休眠太久，持锁者还没做完，锁就过期了。请把休眠改成固定的一小段时间，或者延长锁的有效期。',
  oneSeed: '每个客户端只用了一组固定的随机数，别的取值没有试过。',
  promptHolders: '前提是：持锁的客户端只要没宕机，就能在锁过期前做完。',
  unmet: '不满足：',
  stuck: (orders) => `有 ${orders.toLocaleString('en')} 种顺序会让客户端永远卡住。`,
  keyLapses: ({ key, client }) =>
    `最短的出错顺序里，写入键“${key}”的客户端 ${client} 还没做完，这个键就过期了。实验室只把 SETNX 或 SET … NX 建的键当作锁，其他键都可能在别的客户端等待时过期。如果它是锁，请用 SET … NX 来加锁，脚本里也能这样写。`,
  instantCommands:
    '有程序读了时钟，而这个结论的前提是命令不耗时。真实的服务器上命令要花时间，截止时间可能更早到来。',
};
