import {
  LESSON_VERSION,
  MAX_CASE_LINES,
  MAX_FACTS,
  MAX_LESSON_MB,
  MAX_OPTIONS,
  MAX_VARIANTS,
} from '../../lesson/limits.ts';
import type { LessonProblem } from '../../lesson/problems.ts';
import { versionLine } from '../../lesson/version.ts';
import { MAX_ACTIONS } from '../../run/run.ts';
import { quoteBriefly, type Wording } from '../wording.ts';
import { refusalText } from './refusal.ts';
import { transcriptProblems } from './transcript.ts';

export const lessonProblems: Wording<LessonProblem> = {
  ...transcriptProblems,
  'too-large': () => `课程文件最大 ${MAX_LESSON_MB} MB，请拆成几课。`,
  'too-many-actions': () => `一课最多 ${MAX_ACTIONS} 步，请拆成几课。`,
  'newer-version': ({ version }) =>
    `这节课用的是第 ${version} 版格式，当前最高支持第 ${LESSON_VERSION} 版。请用新版 multi-exec 打开。`,
  'no-title': () => '缺少标题。请在开头写一行，如“# 我的课”。',
  'prose-too-complex': () => '这段文字太长或嵌套太深，只能按纯文本显示。请把它拆开。',
  'fence-not-closed': () => '这个代码块没有闭合。',
  'fence-nested': () => '这个代码块写在列表或引用里，不会生效。请顶格书写。',
  'fence-order': () => '代码块顺序不对：先写初始数据，再写步骤，最后写目标。',
  'unknown-fence': ({ found }) =>
    `没有“${found}”这种代码块。请用“redis”“redis setup”或“redis solution”。`,
  'fence-repeated': ({ found }) => `一个挑战只能有一个“${found}”代码块。`,
  'crowd-id': () => 'crowd 代码块里只写一个场景 ID，如 watch-retry。',
  'prediction-shape': () => `预测题要先写问题，再写 2 到 ${MAX_OPTIONS} 个以“- ”开头的选项。`,
  'prediction-alone': () => '预测题后面要跟一个 redis 代码块，而且第一步必须是命令。',
  'goal-shape': () =>
    `目标由若干行“- 说明”组成，每行下面写它的判定（总共不超过 ${MAX_FACTS} 条）。`,
  'unknown-fact': ({ found, known }) => `没有“${found}”这种判定。可用的有：${known}。`,
  'fact-usage': ({ usage }) => `这条判定的写法是：${usage}`,
  'fact-link': () =>
    '目标的第一条判定不能以 and、then、also、unless 或 finally 开头；同一条说明下，从第二条起则必须带上其中之一（also 除外）。',
  'challenge-incomplete': () =>
    '挑战必须有 goal 代码块。redis solution 代码块可以不写，但不能是空的。',
  'older-version': ({ needed }) =>
    `这节课用到了第 ${needed} 版格式。请把这一行改成 ${versionLine(needed)}，否则旧版 multi-exec 会读错。`,
  'fact-not-state': ({ link }) =>
    `${link} 后面只能写关于键的现状的判定：value、missing、above、below 或 expiring。`,
  'fact-not-reversible': ({ found }) => `${found} 不能跟在 not、unless 或 never 后面。`,
  'cases-shape': () =>
    `cases 代码块由若干行“- 说明”组成，每行下面至少要有一行 expect（总共不超过 ${MAX_CASE_LINES} 行）。`,
  'case-line': ({ found }) =>
    `用例里的每一行要以 for、given、call 或 expect 开头，不能是“${found}”。`,
  'case-usage': ({ usage }) => `这一行的写法如：${usage}`,
  'case-variable': ({ found }) => `${found} 没有取值。请在同一个用例里，先用一行 for 给它取值。`,
  'case-fact': ({ known }) => `expect 后面只能写键的现状，或 ${known} 之一，而且不能带 client=。`,
  'too-many-cases': () => `这些用例要把脚本执行 ${MAX_VARIANTS} 次以上，请减少变量的取值。`,
  'cases-unused': () => '没有条件用到这些用例。请在目标的某条 script 判定下面加上 and passes。',
  'cases-missing': () => '目标里有 passes 判定，却没有 cases 代码块。',
  'case-fails-to-start': ({ command, actual }) =>
    `这个用例的初始数据建不起来：${quoteBriefly(command)}${actual ? `的回复是 ${quoteBriefly(actual)}` : '会一直阻塞'}。`,
  'goal-already-met': () => '学生还没动手，目标就已经达成了。',
  'solution-fails': ({ label }) => `参考答案不满足条件“${label}”。`,
  refused: ({ refusal }) => refusalText(refusal),
  'wrong-reply': ({ written, actual }) =>
    `文中写的是 ${quoteBriefly(written)}，但 Redis ${actual ? `的回复是 ${quoteBriefly(actual)}` : '在这里不会给出这条回复'}。`,
  'no-right-option': ({ actual }) =>
    `没有一个选项是对的：${actual ? `Redis 的回复是 ${quoteBriefly(actual)}` : '这条命令在这一步得不到回复'}。`,
  'several-right-options': ({ actual }) => `不止一个选项符合回复 ${quoteBriefly(actual)}。`,
  'no-correction': ({ option }) =>
    `错误选项 ${quoteBriefly(option)} 下面缺少一行以“> ”开头的讲解。`,
};
