import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { expect, it } from 'vitest';
import script from '../fixtures/text-imports/entry.ts?script';
import raw from '../fixtures/text-imports/plain.lua?raw';

const MAIN = 'fixtures/text-imports/main.ts';

const printedBy = (args, input?) =>
  JSON.parse(execFileSync(process.execPath, args, { input, encoding: 'utf8' }));

it('gives a module as a script that leaves no global behind, and a file as it is', () => {
  const globals = {};
  expect(runInNewContext(script, globals)()).toBe(42);
  expect(globals).toEqual({});
  expect(raw).toBe(readFileSync('fixtures/text-imports/plain.lua', 'utf8'));
});

it('gives the same texts to Node with no build', () => {
  expect(printedBy(['--import', './tooling/register.js', MAIN])).toEqual({ script, raw });
});

it("gives the same texts in the command line's build", async () => {
  const { output } = await build({
    configFile: 'vite.cli.config.ts',
    logLevel: 'warn',
    build: { ssr: MAIN, write: false },
  });
  expect(printedBy(['--input-type=module'], output[0].code)).toEqual({ script, raw });
});
