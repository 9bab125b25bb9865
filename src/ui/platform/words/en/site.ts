export const site = {
  readingLong: 'Reading a long text…',
  close: 'Close',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Select it and copy by hand',
  retry: 'Retry',
  loadFailed: 'Part of the playground did not load. Your work is kept.',
  crashed: 'This page ran into a fault. Your work is kept.',
  notFound: 'There is no such page.',
  nav: {
    label: 'Site',
    course: 'Course',
    sandbox: 'Sandbox',
    lab: 'Race lab',
    studio: 'Studio',
    present: 'Present',
    share: 'Share',
    menu: 'Menu',
  },
  storage: {
    blocked: 'This browser blocks storage. Everything works, but nothing is saved when you leave.',
    full: 'This browser’s storage is full. Everything works, but your latest changes are not saved.',
    unreadable:
      'What was saved here cannot be read. It is left untouched, and new work is not saved.',
    newer:
      'What was saved here comes from a newer version. It is left untouched, and new work is not saved. Reload to update.',
  },
  menu: {
    explanations: 'Explain surprising replies',
    theme: 'Theme',
    themes: { system: 'Follow the system', light: 'Light', dark: 'Dark' },
    keyboard: 'Keyboard',
    letterShortcuts: 'Use the letter and digit shortcuts',
    shortcuts: [
      ['→ ←', 'Step forward or back'],
      ['PageDown PageUp', 'The same, also while typing'],
      ['Space', 'Play or pause'],
      ['Home End', 'Restart, or go to the last step'],
      ['1 2 …', 'Type in that client’s terminal'],
      ['Esc', 'Leave the terminal'],
      ['Shift+← Shift+→', 'Move a step on the timeline'],
      ['P', 'Present'],
      ['?', 'This menu'],
    ] as [string, string][],
  },
  offline: {
    save: 'Save for offline',
    remove: 'Remove the offline copy',
    states: {
      unavailable: 'Browsers save a site for offline use only over HTTPS or on localhost.',
      unsaved: 'Keeps the whole site in this browser, for a room with no network.',
      saving: 'Saving…',
      saved: 'Saved. The whole site now works in this browser with no network.',
      'update-waiting':
        'Saved. A newer version is ready, and starts once every multi-exec tab has been closed.',
      failed:
        'The site could not be saved. Check the network and the browser’s storage, then try again.',
    },
  },
  present: {
    tools: 'Presentation',
    smaller: 'Smaller text',
    larger: 'Larger text',
    qr: 'QR code',
    exit: 'Exit the presentation',
  },
};
