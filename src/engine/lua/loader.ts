import type { Bytes } from '../bytes.ts';
import { bulk, error, type Reply } from '../reply.ts';
import type { ScriptLimit } from './lua.ts';
import type { Machine } from './machine.ts';
import { MemorySnapshot } from './snapshot.ts';

type Failure = Reply | ScriptLimit;

const MAX_CACHED_SCRIPTS = 8;
/** A script of some thousands of lines. A larger one is compiled for every run. */
const MAX_CACHED_HEAP_BYTES = 512 * 1024;

/**
 * Puts the machine in the state of a new one that has compiled one script and done nothing else.
 * That state follows from the source alone, so no script can tell whether it came from the cache.
 */
export class Loader {
  private readonly machine: Machine;
  private readonly empty = new MemorySnapshot();
  private readonly cache = new Map<Bytes, MemorySnapshot>();
  /** The script that the machine holds, compiled and not yet run. */
  private justChecked: Bytes | undefined;

  /** The machine must not have run anything yet. */
  constructor(machine: Machine) {
    this.machine = machine;
    machine.save(this.empty);
  }

  /** Gives undefined if the script compiles, and otherwise the reason. */
  check(source: Bytes): Failure | undefined {
    const failure = this.restoreOrCompile(source);
    if (!failure) this.justChecked = source;
    return failure;
  }

  /** As `check`, after which the caller may run the machine once. */
  load(source: Bytes): Failure | undefined {
    // A new script is checked and then run. Many never run again, so it is not yet worth a snapshot.
    if (source === this.justChecked) {
      this.justChecked = undefined;
      return undefined;
    }
    const failure = this.restoreOrCompile(source);
    if (failure || this.cache.has(source)) return failure;
    if (this.machine.heapBytes <= MAX_CACHED_HEAP_BYTES) this.remember(source);
    return undefined;
  }

  private restoreOrCompile(source: Bytes): Failure | undefined {
    this.justChecked = undefined;
    const cached = this.cache.get(source);
    this.machine.restore(cached ?? this.empty);
    return cached ? undefined : this.compile(source);
  }

  private compile(source: Bytes): Failure | undefined {
    // Nothing but a lack of memory stops the prelude before it has reported.
    let failure: Failure | undefined = 'script-memory';
    const limit = this.machine.run((name, [problem]) => {
      if (name === 'source') return bulk(source);
      failure =
        problem === undefined
          ? undefined
          : error(`ERR Error compiling script (new function): ${problem}`);
      return undefined;
    });
    return limit ?? failure;
  }

  /** A watchdog may cut this short, so a snapshot is out of the cache while it is being filled. */
  private remember(source: Bytes): void {
    const snapshot =
      this.cache.size < MAX_CACHED_SCRIPTS ? new MemorySnapshot() : this.evictOldest();
    this.machine.save(snapshot);
    this.cache.set(source, snapshot);
  }

  private evictOldest(): MemorySnapshot {
    const [source, snapshot] = this.cache.entries().next().value!;
    this.cache.delete(source);
    return snapshot;
  }
}
