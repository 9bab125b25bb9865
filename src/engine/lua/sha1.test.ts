import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { sha1 } from './sha1.ts';

it("agrees with Node's SHA-1 at every length up to four blocks", () => {
  let bytes = '';
  for (let length = 0; length <= 256; length++) {
    expect(sha1(bytes)).toBe(createHash('sha1').update(bytes, 'latin1').digest('hex'));
    bytes += String.fromCharCode((length * 151 + 255) % 256);
  }
});
