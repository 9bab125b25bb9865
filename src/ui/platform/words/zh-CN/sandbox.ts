import type * as English from '../en/sandbox.ts';

export const sandbox: typeof English.sandbox = {
  sandbox: {
    lead: '一台属于你的 Redis 7.0。在任意终端里输入命令，数据不会离开这个页面。',
    undo: '撤销',
    redo: '重做',
    addClient: '添加客户端',
    reset: '重置',
    pauseClock: '暂停时钟',
    resumeClock: '恢复时钟',
    paused: '时钟已暂停，键不会过期。',
    replaced: '刚才的操作顶替了原来后面的步骤。',
    restore: '恢复原样',
    keep: '就这样',
    toLesson: '把这段操作做成一课',
    tipsTitle: '可以试试',
    tips: [
      '在一个终端里 `WATCH` 一个键，到另一个终端改它，再回来 `MULTI`、`EXEC`。',
      '用 `SET lock me NX EX 10` 加锁，然后断开连接，看 TTL 倒数。',
      '在时间线上拖动某一步，看看换个顺序会怎样。',
      '`Tab` 补全，`↑` 翻历史，`help SET` 查用法，也可以一次粘贴多行。',
    ],
  },
};
