import { expect, test } from 'vitest';
import { readPayload } from '../../../link/link.ts';
import { FIXED_START } from '../../../run/run.ts';
import { stepNumbers } from '../../../run/scene.ts';
import { printActions } from '../../../transcript/print.ts';
import { readTranscript } from '../../../transcript/read.ts';
import { endingAt, publish } from './publish.ts';
import { targetOf } from './target.ts';

function showing(transcript, position, source?) {
  const actions = readTranscript(transcript).actions.map(({ action }) => action);
  const scene = { start: FIXED_START, actions, setup: 0, position, clients: 2 };
  const numbers = stepNumbers(scene);
  const frame = { scene, numbers, step: numbers[position], lastStep: numbers.at(-1), outcomes: [] };
  return { frame, title: '', source };
}

const opened = async (shown) => readPayload((await targetOf(shown)).value);
const RUN = '1> PING\n@idle 5\n2> SET token hunter2\n1> GET token\n';

test.each([
  ['a run', undefined],
  ['a race', { kind: 'scenario', id: 'lost-update' }],
  ['a race of one’s own', { kind: 'markdown', markdown: '```js program\n```\n' }],
])('%s ends at the step on the stage', (_, source) => {
  const { frame, undone } = publish(showing(RUN, 1, source));
  expect([printActions(frame.scene.actions), frame.lastStep, undone]).toEqual(['1> PING\n', 1, 2]);
});

test('a lesson keeps the steps that are still to come', () => {
  const { frame, undone, redacted } = publish(showing(RUN, 1, { kind: 'built-in', id: 'lock' }));
  expect([printActions(frame.scene.actions), undone, redacted]).toEqual([RUN, 0, false]);
});

test('an excerpt’s link ends where the excerpt does', async () => {
  const { actions, step } = await opened(endingAt(publish(showing(RUN, 4)), 1));
  expect([printActions(actions), step]).toEqual(['1> PING\n', 1]);
});

test('a password is in neither the run, nor the text, nor the title', async () => {
  const markdown = '# Is it hunter2?\n\n```redis\n1> AUTH hunter2\n```\n';
  const published = publish({
    ...showing('1> AUTH hunter2\n', 1, { kind: 'markdown', markdown }),
    title: 'Is it hunter2?',
  });
  expect(published.redacted).toBe(true);
  expect(JSON.stringify(published)).not.toContain('hunter2');
  expect((await opened(published)).markdown).toBe(markdown.replaceAll('hunter2', '(redacted)'));
});

test('what an author has commented out stays behind, but not what only looks like it', () => {
  const kept = ['<!-- multi-exec lesson 1 -->', '```html', '<!-- shown -->', '```'];
  const markdown = [...kept, '<!-- taken', 'back --> Words.'].join('\r\n');
  const { source, redacted } = publish(showing(RUN, 1, { kind: 'markdown', markdown }));
  expect([source.markdown, redacted]).toEqual([[...kept, '', 'Words.'].join('\n'), false]);
});
