import type { Bytes } from '../bytes.ts';

const BLOCK_BYTES = 64;
const INITIAL = Int32Array.of(0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0);
const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

// Every EVAL hashes its script, and allocating these would cost more than the hashing.
const digest = new Int32Array(5);
const words = new Int32Array(80);

function rotate(word: number, by: number): number {
  return (word << by) | (word >>> (32 - by));
}

function mix(round: number, b: number, c: number, d: number): number {
  if (round < 20) return (((b & c) | (~b & d)) + 0x5a827999) | 0;
  if (round < 40) return ((b ^ c ^ d) + 0x6ed9eba1) | 0;
  if (round < 60) return (((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc) | 0;
  return ((b ^ c ^ d) + 0xca62c1d6) | 0;
}

/** Fills the first 16 words from the message, which is followed by one set bit and then zeros. */
function readBlock(bytes: Bytes, start: number): void {
  let word = 0;
  for (let offset = 0; offset < BLOCK_BYTES; offset++) {
    const at = start + offset;
    word <<= 8;
    if (at < bytes.length) word |= bytes.charCodeAt(at) & 0xff;
    else if (at === bytes.length) word |= 0x80;
    words[offset >> 2] = word;
  }
}

function digestBlock(): void {
  for (let i = 16; i < 80; i++) {
    words[i] = rotate(words[i - 3]! ^ words[i - 8]! ^ words[i - 14]! ^ words[i - 16]!, 1);
  }
  let a = digest[0]!;
  let b = digest[1]!;
  let c = digest[2]!;
  let d = digest[3]!;
  let e = digest[4]!;
  for (let i = 0; i < 80; i++) {
    const next = (rotate(a, 5) + mix(i, b, c, d) + e + words[i]!) | 0;
    e = d;
    d = c;
    c = rotate(b, 30);
    b = a;
    a = next;
  }
  digest[0]! += a;
  digest[1]! += b;
  digest[2]! += c;
  digest[3]! += d;
  digest[4]! += e;
}

/** Web Crypto has SHA-1 too, but it is asynchronous and needs a secure context. */
export function sha1(bytes: Bytes): Bytes {
  digest.set(INITIAL);
  // The last block ends with the length in bits, as eight bytes.
  const blocks = Math.ceil((bytes.length + 9) / BLOCK_BYTES);
  for (let block = 0; block < blocks; block++) {
    readBlock(bytes, block * BLOCK_BYTES);
    if (block === blocks - 1) {
      words[14] = bytes.length >>> 29;
      words[15] = bytes.length << 3;
    }
    digestBlock();
  }
  let hex = '';
  for (let at = 0; at < 20; at++) hex += HEX[(digest[at >> 2]! >>> (24 - 8 * (at & 3))) & 0xff];
  return hex;
}
