import { digits } from '../count.ts';
import { plural } from './plural.ts';

export const history = {
  storage: {
    blocked:
      'This browser blocks storage. Everything works, but your work may be gone when you leave.',
    full: 'This browser’s storage is full. Everything works, but your latest changes are not saved.',
    slow: 'This browser’s storage has not answered yet. Earlier work may be missing here, and your latest changes are not saved yet.',
    unreadable:
      'The progress saved here cannot be read. It is left untouched, and new progress is not saved.',
    newer:
      'The progress saved here comes from a newer version. It is left untouched, and new progress is not saved. Reload to update.',
  },
  history: {
    lead: 'Your sandbox runs, detours, attempts, drafts and lab code, with their earlier versions. Restoring one never replaces another.',
    link: 'Earlier versions',
    manage: 'Open the history, to export or erase work',
    unread: {
      newer: 'Some saved work comes from a newer version, and is left untouched. Reload to update.',
      unreadable: 'Some saved work cannot be read, and is left untouched. The rest is safe.',
    },
    filling: {
      nearly: 'The history is nearly full. Nothing will be erased unless you agree.',
      full: 'The history is full. New work is still kept, but pages will open more slowly until you make room.',
    },
    usage: (count: number, most: number, megabytes: number, mostMegabytes: number) =>
      `${digits(count)} of ${digits(most)} versions · ${megabytes} of ${mostMegabytes} MB`,
    makeRoom: 'Make room',
    eraseOldest: (count: number) =>
      `The oldest ${plural(count, 'version')} will be gone for good. The latest of each draft, attempt and program stays, and so does the sandbox’s latest run. To keep a copy, export the history first.`,
    eraseOne: 'This version will be gone for good.',
    search: 'Find a command, a title or some words',
    empty: 'Nothing yet. Whatever you type in a terminal or an editor will be listed here.',
    noMatch: 'No version has that text.',
    labels: {
      sandbox: 'Sandbox',
      detour: 'Detour',
      'what-if': 'What if?',
      attempt: 'Attempt',
      lesson: 'Draft',
      article: 'Article',
      code: 'Lab code',
    },
    steps: (count: number) => plural(count, 'step'),
    characters: (count: number) => plural(count, 'character'),
    earlier: 'earlier version',
    deleted: 'deleted',
    noScenario: 'This code is for a scenario from a link or a file. Open that again to run it.',
    unplayable: 'This run is damaged, and cannot be replayed. Its text is still here.',
    moved: (step: number) => `moved to step ${digits(step)}`,
    restore: 'Restore',
    toSandbox: 'Open in the sandbox',
    showAll: 'Show all',
    showLess: 'Show less',
    showMore: (count: number) => `Show more (${digits(count)} left)`,
  },
  erase: { button: 'Erase', title: 'Erase?', confirm: 'Erase for good', keep: 'Cancel' },
  file: {
    lasting:
      'Your work is in this browser only. The browser has agreed to keep it until you clear the site’s data.',
    notLasting:
      'Your work is in this browser only, and the browser may clear it: Safari does after a week without a visit. Export it to be safe.',
    progress: {
      export: 'Export progress',
      import: 'Import progress',
      holds: 'The file has your lessons, challenges and lab code.',
    },
    history: {
      export: 'Export history',
      import: 'Import history',
      holds: 'The file has your progress and every version, even what you took back.',
    },
    results: {
      imported: 'All the progress and work in that file is here now, beside yours.',
      partly: 'Some versions in that file are damaged, and were left out. The rest is here now.',
      newer:
        'That file comes from a newer version of multi-exec. Reload this page and try again. Your progress is unchanged.',
      unreadable:
        'That is not a multi-exec progress file, or it is cut short or damaged. Your progress is unchanged.',
    },
  },
};
