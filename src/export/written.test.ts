import { expect, test } from 'vitest';
import { playInNode } from '../cli/host.ts';
import { commandArities } from '../paste/arities.ts';
import { readAnyText } from '../paste/index.ts';
import { readTranscript } from '../transcript/read.ts';
import { writeRun } from './written.ts';

const start = { seed: 77, time: 1_790_000_000_000 };

async function write(transcript, setup = 0) {
  const actions = readTranscript(transcript).actions.map(({ action }) => action);
  const written = await writeRun({ start, actions, setup }, 'en', playInNode);
  for (const text of [written.transcript, written.table]) {
    const reading = await readAnyText(text, playInNode, commandArities());
    expect(reading).toMatchObject({ readable: true, differences: [], problems: [] });
  }
  return written;
}

test('pauses that change nothing are left out, and the set-up stays apart', async () => {
  expect(await write('@idle 5\n1> SET a 1\n@idle 900\n2> GET a', 2)).toMatchObject({
    transcript: '```redis setup\n1> SET a 1\n```\n\n```redis\n2> GET a\n"1"\n```\n',
    exact: true,
  });
});

test('a pause that a reply depends on is kept', async () => {
  const { transcript, exact } = await write('1> SET a 1 PX 1000\n@idle 900\n1> PTTL a');
  expect(transcript).toContain('@idle 900\n1> PTTL a\n(integer) 100');
  expect(exact).toBe(true);
});

test('a run that depends on its date takes the date along', async () => {
  const { transcript, exact } = await write('1> SET a 1\n1> EXPIREAT a 1790000010\n1> TTL a');
  expect(transcript).toContain('1> TTL a\n(integer) 10\n');
  expect(exact).toBe(true);
});

test('a run that depends on its seed is not called exact', async () => {
  const { transcript, exact } = await write('1> SADD s a b c d e f g h\n@idle 5\n1> SPOP s 4');
  expect(exact).toBe(false);
  expect(transcript).not.toContain('@idle 5431');
});
