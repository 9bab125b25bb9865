export const sandbox = {
  sandbox: {
    lead: 'Your own Redis 7.0. Type in any terminal: nothing leaves this page.',
    undo: 'Undo',
    redo: 'Redo',
    addClient: 'Add client',
    reset: 'Reset',
    pauseClock: 'Pause clock',
    resumeClock: 'Resume clock',
    paused: 'The clock is paused, so nothing expires.',
    replaced: 'What you just did took the place of the later steps.',
    restore: 'Restore the run',
    keep: 'Keep it this way',
    toLesson: 'Turn this run into a lesson',
    tipsTitle: 'Things to try',
    tips: [
      '`WATCH` a key in one terminal, write it in the other, then `MULTI` and `EXEC`.',
      'Take a lock with `SET lock me NX EX 10`, then disconnect and watch its TTL.',
      'Drag a step along the timeline to see what another order would do.',
      '`Tab` completes, `↑` recalls, and `help SET` explains. Paste many lines at once.',
    ],
  },
};
