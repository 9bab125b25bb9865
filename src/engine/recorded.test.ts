import { expect, it } from 'vitest';
import { filesUnder } from '../../proof/files.ts';
import { playInNode } from '../cli/host.ts';
import { FIXED_START } from '../run/run.ts';
import { agrees, queueOf } from '../transcript/compare.ts';
import { formatReply } from '../transcript/layout.ts';
import { readTranscript } from '../transcript/read.ts';

const CASES = filesUnder('fixtures/cases', /\.redis$/);

it.each(CASES)('gives the replies recorded from Redis in %s', async (_, text) => {
  const { actions, problems } = readTranscript(text);
  expect(problems).toEqual([]);
  const outcomes = await playInNode({
    start: FIXED_START,
    actions: actions.map(({ action }) => action),
  });
  for (const [index, { action, reply: written, line }] of actions.entries()) {
    if (action.kind !== 'command') continue;
    const outcome = outcomes[index];
    const agreed = agrees(written.text, outcome.reply, action.argv, queueOf(outcome));
    expect(agreed, `line ${line} gave ${formatReply(outcome.reply)}`).toBe(true);
  }
});
