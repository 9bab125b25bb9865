import type { Bytes } from '../bytes.ts';
import { NIL } from '../reply.ts';
import { Internals } from './internals.ts';
import type { Limit } from './lua.ts';
import { PRELUDE } from './prelude.ts';
import type { TypedReply } from '../typed-reply.ts';
import { readArguments, sizeOf, writeBytes, writeReply } from './wire.ts';

/** Answers the prelude's `host(name, …)`. */
export type Answer = (name: Bytes, args: Bytes[]) => TypedReply | undefined;

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  set_compat(flags: number): void;
  init(): void;
  eval(result: number, source: number, length: number): void;
  alloc(bytes: number): number;
  free_mem(address: number): void;
  setThrew(threw: number, value: number): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(address: number): void;
}

// Time is counted in Lua instructions, not read from a clock, so that a replay ends the same way.
const FUEL = 60_000_000;
const COST = { hook: 1000, protect: 40, request: 150, byte: 2, error: 1000 };

/** The module's own 64 KB of C stack would overflow into its data long before Lua's limits. */
const STACK_BYTES = 1024 * 1024;
const LONGJMP = Symbol('longjmp');

/** Thrown straight through the WebAssembly, so that Lua cannot catch it. */
class Stopped {
  readonly limit: Limit;

  constructor(limit: Limit) {
    this.limit = limit;
  }
}

/**
 * The WebAssembly module of lua-redis-wasm, without that package's JavaScript. Every run starts
 * from one snapshot of its memory, so a script can be abandoned at any point and leaves no trace.
 */
export class Machine {
  private readonly exports: Exports;
  private readonly memory: DataView;
  private readonly internals: Internals;
  private readonly stackTop: number;
  private readonly snapshot: readonly { address: number; bytes: Uint8Array }[];
  private state = 0;
  private fuel = FUEL;
  private answer: Answer | undefined;

  constructor(module: WebAssembly.Module) {
    const imports = this.imports(module);
    const instance = new WebAssembly.Instance(module, {
      env: imports,
      wasi_snapshot_preview1: imports,
    });
    const exports = (this.exports = instance.exports as unknown as Exports);
    this.memory = new DataView(exports.memory.buffer);
    this.internals = new Internals(exports.memory, exports.__indirect_function_table);

    exports.__wasm_call_ctors();
    const stack = exports.alloc(STACK_BYTES);
    this.stackTop = (stack + STACK_BYTES) & ~15;
    exports.set_compat(0);
    exports.init();
    this.evaluate(PRELUDE);
    this.internals.replaceHook(this.state, () => this.burn(COST.hook));

    // A block too big for any gap begins where the heap ends.
    const heapEnd = exports.alloc(STACK_BYTES);
    exports.free_mem(heapEnd);
    const keep = (address: number, end: number): { address: number; bytes: Uint8Array } => ({
      address,
      bytes: new Uint8Array(exports.memory.buffer.slice(address, end)),
    });
    this.snapshot = [keep(0, stack), keep(this.stackTop, heapEnd)];
  }

  /** Runs the prelude's `main`, which asks for its input and reports its result through `answer`. */
  run(answer: Answer): Limit | undefined {
    const heap = new Uint8Array(this.memory.buffer);
    for (const { address, bytes } of this.snapshot) heap.set(bytes, address);
    this.fuel = FUEL;
    this.answer = answer;
    try {
      this.evaluate('main()');
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Stopped) return thrown.limit;
      // The JavaScript stack ran out: a RangeError, but in Firefox an InternalError.
      const overflow = thrown instanceof Error && /^(Range|Internal)Error$/.test(thrown.name);
      if (overflow || thrown instanceof WebAssembly.RuntimeError) return 'script-memory';
      throw thrown;
    } finally {
      this.answer = undefined;
    }
  }

  burn(fuel: number): void {
    this.fuel -= fuel;
    if (this.fuel < 0) throw new Stopped('script-time');
  }

  private evaluate(source: Bytes): void {
    this.exports._emscripten_stack_restore(this.stackTop);
    const result = this.exports.alloc(8 + source.length);
    writeBytes(this.memory, result + 8, source);
    this.exports.eval(result, result + 8, source.length);
  }

  private imports(module: WebAssembly.Module): WebAssembly.ModuleImports {
    // The others are files and clocks, which no script can reach, and ways to give up for lack of memory.
    const others = WebAssembly.Module.imports(module).map(({ name }) => [name, exhaustMemory]);
    return {
      ...(Object.fromEntries(others) as WebAssembly.ModuleImports),
      host_redis_props: (result: number) => this.memory.setBigUint64(result, 0n),
      host_redis_pcall: (result: number, request: number, length: number) =>
        this.serve(result, request, length),
      invoke_vii: (index: number, state: number, data: number) => this.protect(index, state, data),
      _emscripten_throw_longjmp: () => {
        this.burn(COST.error);
        throw LONGJMP;
      },
    };
  }

  /** Emscripten's half of setjmp, through which Lua makes every protected call. */
  private protect(index: number, state: number, data: number): void {
    const { exports } = this;
    const stackPointer = exports.emscripten_stack_get_current();
    this.state = state;
    this.burn(COST.protect);
    try {
      (exports.__indirect_function_table.get(index) as (a: number, b: number) => void)(state, data);
    } catch (thrown) {
      if (thrown !== LONGJMP) throw thrown;
      exports._emscripten_stack_restore(stackPointer);
      exports.setThrew(1, 0);
    }
  }

  private serve(result: number, request: number, length: number): void {
    this.burn(COST.request + COST.byte * length);
    const [name = '', ...args] = readArguments(this.memory, request);
    const reply = (this.alter(name, args) ? undefined : this.answer?.(name, args)) ?? NIL;
    const size = sizeOf(reply);
    this.burn(COST.byte * size);
    const address = this.exports.alloc(size);
    writeReply(this.memory, address, reply);
    this.memory.setUint32(result, address, true);
    this.memory.setUint32(result + 4, size, true);
  }

  /** The prelude names an object by its `tostring`, as in "table: 0x19b50". */
  private alter(name: Bytes, objects: Bytes[]): boolean {
    const address = (index: number): number => Number(objects[index]?.split(' ')[1]);
    if (name === 'lock' || name === 'unlock')
      this.internals.setReadOnly(address(0), name === 'lock');
    else if (name === 'adopt') this.internals.adopt(address(0), address(1), address(2));
    else if (name === 'native') this.internals.makeNative(address(0));
    else return false;
    return true;
  }
}

export function exhaustMemory(): never {
  throw new Stopped('script-memory');
}
