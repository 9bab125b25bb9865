/** From the first address up to, and not including, the second. */
export type AddressRange = readonly [start: number, end: number];

/** Buffers grow in steps, so that one fits the next capture too. */
const BUFFER_STEP = 64 * 1024;

/** A copy of some ranges of memory. It can be filled again, as allocating costs more than copying. */
export class MemorySnapshot {
  private buffer = new Uint8Array(0);
  private parts: readonly { start: number; bytes: Uint8Array }[] = [];

  capture(memory: Uint8Array, ranges: readonly AddressRange[]): void {
    const size = ranges.reduce((sum, [start, end]) => sum + end - start, 0);
    if (size > this.buffer.length) {
      this.buffer = new Uint8Array(Math.ceil(size / BUFFER_STEP) * BUFFER_STEP);
    }
    let used = 0;
    this.parts = ranges.map(([start, end]) => {
      const bytes = this.buffer.subarray(used, used + end - start);
      bytes.set(memory.subarray(start, end));
      used += bytes.length;
      return { start, bytes };
    });
  }

  restore(memory: Uint8Array): void {
    for (const { start, bytes } of this.parts) memory.set(bytes, start);
  }
}
