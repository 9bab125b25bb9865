import { MAX_ACTIONS } from '../../run/run.ts';
import { MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { PasteWords } from '../paste-words.ts';

export const paste: PasteWords = {
  tableHeadings: { step: '步骤', client: '客户端' },
  lines: (ranges, count, more) =>
    `第 ${ranges.join('、')} 行${more > 0 ? `等，共 ${count} 行` : ''}`,
  problems: {
    'paste-too-large': () => '文本超过了 1 MB，请分成几段，逐段处理。',
    'paste-too-long': () => `文本里的操作超过了 ${MAX_ACTIONS} 步，请在这一行之前截断。`,
    'too-many-clients': () => `最多只能有 ${MAX_CLIENTS} 个客户端，这一行又多出了一个。`,
    'no-commands': () =>
      '没有找到演练场能执行的 Redis 命令。请连同提示符一起复制，如“127.0.0.1:6379> MULTI”。截图里的命令无法识别。',
  },
  notes: {
    'page-furniture': () => '跳过了网页上与正文无关的内容，如“复制代码”按钮。',
    'line-numbers': () => '去掉了行号。',
    'web-characters': () => '还原了被网页改动过的空格、引号或提示符。',
    'joined-lines': () => '提示符和其他文字挤在同一行，已拆开。',
    image: () => '跳过了图片。截图里的命令无法识别。',
    'shell-line': () => '这是在 shell 里输入的，不属于 redis-cli，已跳过。',
    'shell-call': () => '把单行的 redis-cli 调用当作一条命令，忽略了它的选项。',
    'cli-only': () => '这条命令由 redis-cli 自己处理，不发给服务器，已跳过。',
    'empty-prompt': () => '提示符后面没有命令，已跳过。',
    comment: () => '去掉了行尾的注释。',
    timing: () => '跳过了耗时信息。',
    code: () => '这段代码或输出保留在讲解里，不会执行。',
    'not-run': () => '这一行像是命令，但只保留为文字。要执行它，请在行首加上“redis> ”。',
    'bare-command': () => '这一行没有提示符，已按命令处理。',
    'invalid-arguments': () => '引号不配对，redis-cli 不会发送这条命令，只保留为文字。',
    'not-a-reply': () => '命令下面的这一行不像回复，已归入讲解。',
    'stray-reply': () => '这一行像是回复，但找不到对应的命令，没有核对。',
    'listed-replies': () => '这些回复是集中列出的，已按顺序对应到上面的各条命令。',
    'late-reply': () => '把这一行当作上面那条阻塞命令等到的回复。',
    repeated: () => '这条命令前面已经执行过，这里只是再次贴出，已跳过。',
    table: () => '表格按从上到下、从左到右的顺序执行。',
    client: (client) => `接下来的命令由客户端 ${client} 执行。`,
    'client-guessed': (client) => `这里没说清是哪个客户端，接下来的命令暂按客户端 ${client} 处理。`,
    'client-in-transaction': (client) => `客户端 ${client} 的事务还没结束，这条命令归它执行。`,
    selected: () => '按提示符里的数据库编号，补了一条 SELECT。',
    waited: () => '已把时钟拨到阻塞命令超时的那一刻。',
    'gave-up': () => '客户端还在阻塞，所以先按 Ctrl-C，再执行这条命令。',
    'still-blocked': () => '已略去：客户端还在等阻塞命令的回复。这类命令请分几次粘贴。',
    password: () => '演练场的服务器没有密码，已略去 AUTH。',
    lacking: (command) => `${command} 是真实的 Redis 命令，但演练场还不支持，已略去。`,
    'past-limit': (command) => `${command} 超出了演练场的限制，已略去。`,
    'old-wording': () => '回复一致，只是用了旧版 Redis 的措辞。',
    'other-digits': () => '数值一致，只是不同版本或处理器打印的小数位数不同。',
    'console-reply': () => '回复一致，只是图形客户端的显示格式不同。',
    'raw-reply': () => '回复一致，只是原始输出不带引号和类型。',
    'shortened-reply': () => '回复没有写全，写出的部分一致。',
    'varying-reply': () => '这条回复每次运行都可能不同，没有核对。',
  },
  causes: {
    'never-set': ({ keys }) => `文中从未给 ${keys.join('、')} 设置初始值。`,
    'left-over': ({ keys }) => `前面的示例在 ${keys.join('、')} 里留下了数据。`,
    'write-not-shown': ({ keys }) => `另一个客户端改过 ${keys.join('、')}，但文中没有写出这一步。`,
    'write-too-late': ({ client, line }) =>
      `客户端 ${client} 在第 ${line} 行的写入，应该发生在 EXEC 之前。`,
    'write-too-early': ({ client, line }) =>
      `客户端 ${client} 在第 ${line} 行的写入，应该发生在 WATCH 之后、EXEC 之前。`,
    'sent-before-exec': ({ client, line }) =>
      `客户端 ${client} 的这条命令，多半是在第 ${line} 行的 EXEC 之前执行的。`,
    'wrong-client': ({ client }) => `这条命令多半是在客户端 ${client} 里输入的。`,
    follows: ({ line }) => `这是第 ${line} 行的差异连带造成的。`,
    'open-transaction': () => '前面的示例开启了事务，却没有结束它。',
    'time-passed': () => '两条命令之间隔了一段时间，而演练场的时钟不会自己走。',
    'still-waiting': () => '这条命令会阻塞，而文中没有哪一步让它结束等待。',
    unknown: () => 'Redis 7.0 在这里的回复与文中不同，可能是笔误，也可能漏写了某一步。',
    'not-examined': () => '还没有分析原因，请先处理前面的差异。',
  },
  mends: {
    accept: () => '改用实际的回复',
    setup: (commands) => `在准备步骤里加上 ${commands.join('、')}`,
    send: (commands, client, line) =>
      `在第 ${line} 行之前，让客户端 ${client} 执行 ${commands.join('、')}`,
    wait: (ms, line) => `在第 ${line} 行之前等待 ${ms} 毫秒`,
    expire: (key, line) => `在第 ${line} 行之前让 ${key} 过期`,
    move: (lines, client, line) => `把${lines}移到第 ${line} 行之前，由客户端 ${client} 执行`,
    reassign: (client, line) => `第 ${line} 行改由客户端 ${client} 执行`,
  },
};
