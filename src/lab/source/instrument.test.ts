import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nodeHost } from '../../cli/host.ts';
import { lineIn, PROGRAM_FILE } from '../guest/protocol.ts';
import { Process } from '../quickjs/process.ts';
import { Vm } from '../quickjs/vm.ts';
import { compile } from './compile.ts';

const AWKWARD = readFileSync(
  new URL('../../../fixtures/lab/awkward-programs.txt', import.meta.url),
  'utf8',
)
  .split(/^--- /m)
  .slice(1)
  .map((text) => [text.split('\n', 1)[0], text.slice(text.indexOf('\n') + 1).trimEnd()]);

/** On the first line, so that the others keep their numbers. Its loop turns every hook on. */
const PRELUDE =
  `const log = (...values) => void console.log(JSON.stringify(values));` +
  `const here = () => Number(/:(\\d+):/.exec(new Error().stack.split('\\n')[1])[1]);` +
  `while (await false);`;

/** In a bare QuickJS, with none of the lab's code. */
function runPlain(vm, source) {
  const context = vm.module.newContext();
  const script = `const seen = { logs: [] }, console = { log: (text) => seen.logs.push(text) };\
    (async () => {'use strict';${source}\n})().then(
      (value) => (seen.result = JSON.stringify(value)),
      (error) => Object.assign(seen, { message: String(error), stack: error.stack }));`;
  context.evalCode(script, PROGRAM_FILE).unwrap().dispose();
  context.runtime.executePendingJobs().unwrap();
  const { stack, ...seen } = JSON.parse(
    context.evalCode('JSON.stringify(seen)').unwrap().consume(context.getString),
  );
  context.dispose();
  return { ...seen, line: lineIn(stack) };
}

function runRewritten(vm, source, snapshots) {
  const options = { author: 1, client: 1, seed: 1, now: 0, logs: true };
  const process = new Process(vm, compile(source, { snapshots }), options);
  const { logs, finished, failure } = process.start();
  process.close();
  return { logs, result: finished?.result, message: failure?.message, line: failure?.line };
}

function expectSameMeaning(source) {
  return Vm.borrow(nodeHost, async (vm) => {
    const plain = runPlain(vm, source);
    for (const snapshots of [true, false]) {
      expect(runRewritten(vm, source, snapshots)).toEqual(plain);
    }
    return plain;
  });
}

describe('a rewritten program does what the plain one does', () => {
  it.each(AWKWARD)('%s', async (title, text) => {
    const { message } = await expectSameMeaning(PRELUDE + text);
    expect(message !== undefined).toBe(title.includes('error'));
    await expectSameMeaning(`\ufeff${PRELUDE}\n${text}\n`.replaceAll('\n', '\r\n'));
  });

  it.each(['', ' ', '\ufeff', 'await 0', '{}', `'\u2028';\r/*\u2029*/null.x`])(
    '%j',
    async (text) => {
      expect((await expectSameMeaning(text)).logs).toEqual([]);
    },
  );

  const { program } = fc.letrec((tie) => {
    const fill = (...shapes) =>
      fc
        .tuple(
          fc.constantFrom(...shapes),
          tie('value'),
          tie('value'),
          tie('statement'),
          tie('statement'),
        )
        .map(([shape, ...parts]) => shape.replace(/@(\d)/g, (_, index) => parts[index]));
    const size = { maxDepth: 3, depthIdentifier: 'program' };
    return {
      value: fc.oneof(
        size,
        fc.constantFrom(
          'n',
          'n++',
          'await n++',
          'here()',
          '/[/{]/.source',
          '`}${n}`',
          '(() => ++n)()',
        ),
        fill(
          'await (async () => @0)()',
          '(await (async (n) => async () => @0)(1).then((f) => f()))',
          'await (async function (n) {@2\nreturn @0})(2)',
          '(@0) / (await\n@1)',
          '`${@0}`',
        ),
      ),
      statement: fc.oneof(
        size,
        fc.constantFrom(
          'log(n)',
          'await n++',
          'log(here());',
          ';',
          '{}',
          '(log)(n)',
          '[n].map(log)',
        ),
        fill(
          'log(@0)',
          'if (@0) @2\nelse @3',
          'while (await fuel-- > 0) @2',
          'do @2\nwhile (await fuel-- > 0)',
          'for (let n = 0; n < 2 && fuel-- > 0; n++) @2',
          'for (const k of [@0]) {log((() => k)())\n@2}',
          'for (;;) {if (await fuel-- < 0) break\n@2}',
          'await (async () => {log(n)\nagain: while (await fuel-- > 0) {@2\ncontinue again}})()',
          '{let n = 5\n@2\n@3}',
          'try {@2\nthrow @0} catch (n) {@3} finally {log(n)}',
          'switch (n % 2) {case 0: @2\ndefault: @3}',
        ),
      ),
      program: fc.array(tie('statement'), { minLength: 1, maxLength: 4 }),
    };
  });

  it('when it is put together at random', async () => {
    const property = fc.asyncProperty(program, async (statements) => {
      const source = `${PRELUDE}let n = 0, fuel = 12\n${statements.join('\n')}\nreturn n`;
      // Lines with no semicolon can run together into nonsense.
      fc.pre(isValid(source) && !source.includes('})()\n['));
      await expectSameMeaning(source);
    });
    await fc.assert(property, { seed: 10, numRuns: 200 });
  });
});

function isValid(source) {
  try {
    return new Script(`async () => {'use strict';${source}\n}`) instanceof Script;
  } catch {
    return false;
  }
}
