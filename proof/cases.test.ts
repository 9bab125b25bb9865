import { it } from 'vitest';
import { readTranscript } from '../src/transcript/read.ts';
import { filesUnder } from './files.ts';
import { describeWithRedis } from './redis.ts';
import { playOnBoth } from './virtual-time.ts';

describeWithRedis('real Redis answers the recorded cases as the engine does', (redis) => {
  it.each(filesUnder('fixtures/cases', /\.redis$/))('%s', (_, text) =>
    playOnBoth(
      redis().port,
      readTranscript(text).actions.map(({ action }) => action),
    ),
  );
});
