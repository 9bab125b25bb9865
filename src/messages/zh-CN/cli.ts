import { LANGUAGES } from '../../language.ts';
import { MAX_LESSON_MB } from '../../lesson/limits.ts';
import type { CliWords } from '../cli-words.ts';

const TAGS = LANGUAGES.toSorted().join(' 或 ');

export const cli: CliWords = {
  help: (sitePort, redisPort) => `multi-exec：学习 Redis 事务的演练场

用法
  multi-exec [--port N] [--host]  启动演练场（默认端口 ${sitePort}）
  multi-exec run 文件             运行命令记录、课程或文章；写 "-" 则读取标准输入
  multi-exec server [--port N]    在 127.0.0.1 上接受 Redis 客户端连接（默认端口 ${redisPort}）

选项
  --port N          监听的端口；写 0 则任选一个空闲端口
  --host [地址]     让同一局域网里的设备也能打开演练场
  --lang 语言       提示信息的语言：${TAGS}
  -h, --help        显示本帮助
  -v, --version     显示版本号

run 的退出码：文中的回复全部一致为 0，有不一致为 1，文件无法读取为 2。`,
  failures: {
    unexpected: ({ subject }) => `这里不能用“${subject}”。用法见 multi-exec --help。`,
    'no-value': ({ subject }) => `${subject} 后面缺少取值。用法见 multi-exec --help。`,
    'no-file-given': () => 'run 后面要跟文件名；写 "-" 则读取标准输入。',
    'bad-port': ({ subject }) => `端口应是 0 到 65535 的整数，不能是“${subject}”。`,
    'bad-language': ({ subject }) => `--lang 只能是 ${TAGS}，不能是“${subject}”。`,
    'loopback-only': () => 'server 没有密码保护，所以只监听 127.0.0.1。',
    'not-built': () => '网站还没有构建，请先运行 npm run build。',
    'file-missing': ({ subject }) => `${subject}：找不到这个文件。`,
    'file-unreadable': ({ subject, code }) => `${subject}：无法作为文件读取（${code}）。`,
    'file-too-large': ({ subject }) => `${subject}：超过了 ${MAX_LESSON_MB} MB，请拆成几个文件。`,
    'file-not-text': ({ subject }) => `${subject}：不是 UTF-8 文本，请另存为 UTF-8 编码。`,
    'port-busy': ({ subject }) => `端口 ${subject} 已被占用，请用 --port 换一个。`,
    'cannot-listen': ({ subject, code }) => `无法监听 ${subject}（${code}），请换一个端口或地址。`,
  },
  playground: '演练场地址：',
  network: '局域网地址：',
  listening: (address) => `正在 ${address} 等待 Redis 客户端连接。数据不会保存。`,
  stop: '按 Ctrl-C 停止。',
  differs: '文中的回复与实际不一致。',
  written: '文中：',
  actual: '实际：',
  noReply: '（没有回复）',
  mend: '建议改法：',
};
