import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

/** A file, its text, and what the linter must say of it. */
const CASES = [
  ['src/run/a.ts', `export * from '../engine/apply.ts';`, undefined],
  ['src/engine/a.ts', `export * from '../run/run.ts';`, 'src/engine may not import src/run'],
  [
    'src/engine/lua/a.ts',
    `import '../commands/spec.ts';`,
    'lua may not import src/engine/commands',
  ],
  ['src/ui/panels/layout/a.ts', `import '../terminal/Terminal.tsx';`, undefined],
  ['src/ui/panels/terminal/a.ts', `export type { P } from '../layout/Panes.tsx';`, 'may not'],
  ['src/ui/pages/studio/a.ts', `await import('../sandbox/open.ts');`, 'studio may not import'],
  ['src/ui/pages/sandbox/a.ts', `import '../studio/studio.css';`, 'sandbox may not import'],
  [
    'src/ui/pages/lab/a.ts',
    `import '../../shell/app/App.tsx';`,
    'pages may not import src/ui/shell',
  ],
  ['src/ui/stage/a.ts', `export const w = new URL('../panels/a.ts', import.meta.url);`, 'may not'],
  ['src/ui/stage/b.ts', `export type P = import('../panels/a.ts').P;`, 'may not'],
  ['src/ui/panels/novel/a.ts', `import '../terminal/Terminal.tsx';`, 'novel its place'],
  ['src/ui/pages/lab/b.ts', `import '../../platform/environment/environment.ts';`, 'handed down'],
  ['src/lab/a.ts', `import 'react';`, 'Only src/ui uses React'],
  ['src/ui/stage/c.ts', `import 'node:fs';`, 'Only src/cli'],
];

const root = mkdtempSync(join(tmpdir(), 'layers-'));
let diagnostics;

beforeAll(() => {
  for (const file of [
    '.oxlintrc.json',
    'package.json',
    'tooling/lint-layers.js',
    'tooling/layers.json',
  ])
    cpSync(file, join(root, file));
  for (const [file, text] of CASES) {
    mkdirSync(join(root, dirname(file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  const oxlint = resolve('node_modules/oxlint/bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json', 'src'], {
    cwd: root,
  });
  ({ diagnostics } = JSON.parse(stdout.toString()));
});
afterAll(() => rmSync(root, { recursive: true }));

test.each(CASES)('the linter on %s with %s', (file, _, said) => {
  const found = diagnostics
    .filter(({ filename }) => resolve(root, filename) === resolve(root, file))
    .map(({ message, help }) => `${message} ${help}`);
  expect(found).toEqual(said ? [expect.stringContaining(said)] : []);
});
