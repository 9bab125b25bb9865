import { digits } from '../count.ts';
import type * as English from '../en/history.ts';

export const history: typeof English.history = {
  storage: {
    blocked: '浏览器禁用了存储。功能照常可用，但离开后内容可能丢失。',
    full: '浏览器的存储空间已满。功能照常可用，但最新的改动没有保存。',
    slow: '浏览器的存储还没有响应。之前的内容可能暂时看不到，最新的改动也还没保存。',
    unreadable: '之前保存的进度读不出来。它会原样留着，新的进度不会保存。',
    newer: '之前保存的进度来自更新的版本。它会原样留着，新的进度不会保存，请刷新页面。',
  },
  history: {
    lead: '沙盒里的操作、课程里的自由尝试、挑战的作答、草稿和实验室代码，连同它们的旧版本都在这里。恢复一个版本，不会顶掉别的版本。',
    link: '查看历史记录',
    manage: '打开历史，导出或删除内容',
    unread: {
      newer: '有些保存的内容来自更新的版本，已原样保留。请刷新页面。',
      unreadable: '有些保存的内容读不出来，已原样保留。其余内容不受影响。',
    },
    filling: {
      nearly: '历史快满了。没有你的同意，不会删除任何内容。',
      full: '历史已满。新的内容仍会保存，但腾出空间之前，页面会越开越慢。',
    },
    usage: (count, most, megabytes, mostMegabytes) =>
      `${digits(count)} / ${digits(most)} 个版本 · ${megabytes} / ${mostMegabytes} MB`,
    makeRoom: '腾出空间',
    eraseOldest: (count) =>
      `最旧的 ${digits(count)} 个版本将被彻底删除，无法恢复。每份草稿、作答和程序的最新版本，以及沙盒最近的一段操作都会保留。想留底，请先导出历史。`,
    eraseOne: '这个版本将被彻底删除，无法恢复。',
    search: '搜索命令、标题或文字',
    empty: '还没有内容。你在终端或编辑器里输入的东西都会列在这里。',
    noMatch: '没有包含这段文字的版本。',
    labels: {
      sandbox: '沙盒',
      detour: '自由尝试',
      'what-if': '换个顺序',
      attempt: '挑战作答',
      lesson: '草稿',
      article: '文章',
      code: '实验室代码',
    },
    steps: (count) => `${digits(count)} 步`,
    characters: (count) => `${digits(count)} 个字符`,
    earlier: '旧版本',
    deleted: '已删除',
    noScenario: '这段代码属于从链接或文件打开的场景。重新打开那个场景就能运行。',
    unplayable: '这段操作已损坏，无法回放。文字还在这里。',
    moved: (step) => `移到第 ${digits(step)} 步`,
    restore: '恢复',
    toSandbox: '在沙盒里打开',
    showAll: '展开',
    showLess: '收起',
    showMore: (count) => `显示更多（还有 ${digits(count)} 个）`,
  },
  erase: { button: '删除', title: '要删除吗？', confirm: '彻底删除', keep: '取消' },
  file: {
    lasting: '内容只保存在这个浏览器里。浏览器已同意长期保留，除非你清除本站数据。',
    notLasting:
      '内容只保存在这个浏览器里，而且可能被浏览器清理：Safari 一周不访问就会清掉。保险起见，请导出一份。',
    progress: {
      export: '导出进度',
      import: '导入进度',
      holds: '文件里有课程、挑战的进度和实验室代码。',
    },
    history: {
      export: '导出历史',
      import: '导入历史',
      holds: '文件里有进度和所有版本，撤销掉的内容也在内。',
    },
    results: {
      imported: '文件里的进度和内容都已在这里，原有的也都还在。',
      partly: '文件里有些版本已损坏，没有导入。其余的都已在这里。',
      newer: '这个文件来自更新版本的 multi-exec，请刷新页面后再试。现有进度没有变。',
      unreadable: '这不是 multi-exec 的进度文件，或者文件不完整、已损坏。现有进度没有变。',
    },
  },
};
