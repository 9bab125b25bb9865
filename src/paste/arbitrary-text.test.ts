import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playInNode } from '../cli/host.ts';
import { LANGUAGES } from '../language.ts';
import { readLesson } from '../lesson/read.ts';
import { lessonRun } from '../lesson/run.ts';
import {
  describeDifference,
  describeMend,
  describePasteProblem,
} from '../messages/describe-paste.ts';
import { printActions } from '../transcript/print.ts';
import { commandArities } from './arities.ts';
import { applyMend, readAnyText } from './index.ts';

const commands = commandArities();
const folder = new URL('../../fixtures/pastes/', import.meta.url);
const samples = readdirSync(folder).map((file) =>
  readFileSync(new URL(file, folder), 'utf8').split('\n'),
);
const line = fc.constantFrom(...samples.flat());
const junk = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'"\'`\\|#>@<\n\r\t *[]()“'.split('')),
    fc.string({ unit: 'binary', maxLength: 2 }),
  ),
});
const passage = fc
  .tuple(fc.constantFrom(...samples), fc.nat(20), fc.nat(20))
  .map(([lines, from, count]) => lines.slice(from, from + count).join('\n'));
const text = fc
  .array(
    fc.oneof(
      passage,
      line,
      junk,
      fc.tuple(line, junk).map((parts) => parts.join('')),
    ),
  )
  .map((parts) => parts.join('\n'));

test('any text gives a lesson that plays its run, or a problem in words', async () => {
  await fc.assert(
    fc.asyncProperty(text, async (pasted) => {
      const reading = await readAnyText(pasted, playInNode, commands);
      const lastLine = pasted.split(/\r\n?|\n/).length;
      for (const problem of reading.problems) {
        expect(problem.line).toBeLessThanOrEqual(lastLine);
        for (const language of LANGUAGES)
          expect(describePasteProblem(problem, language)).toMatch(/\p{L}/u);
      }
      if (!reading.readable) {
        expect(reading.problems).not.toEqual([]);
        return;
      }
      const { lesson, problems } = readLesson(reading.markdown);
      expect(problems).toEqual([]);
      expect(printActions(lessonRun(lesson).actions)).toBe(printActions(reading.run.actions));

      const [difference] = reading.differences;
      if (!difference) return;
      for (const language of LANGUAGES) {
        expect(
          describeDifference(difference, language) + describeMend(difference.mend, language),
        ).toMatch(/\p{L}/u);
      }
      const mended = await applyMend(reading, difference, playInNode);
      expect(mended.differences.map((other) => other.line)).not.toContain(difference.line);
    }),
    { seed: 7, numRuns: 300 },
  );
}, 60_000);
