import type { Bytes } from '../bytes.ts';
import { NIL } from '../reply.ts';
import type { TypedReply } from '../typed-reply.ts';
import { Internals } from './internals.ts';
import type { ScriptLimit } from './lua.ts';
import PRELUDE from './prelude.lua?raw';
import type { MemorySnapshot } from './snapshot.ts';
import { readArguments, sizeOf, writeBytes, writeReply } from './wire.ts';

/** Answers the prelude's `host(name, …)`. */
export type RequestHandler = (name: Bytes, args: Bytes[]) => TypedReply | undefined;

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  set_compat(flags: number): void;
  init(): void;
  eval(result: number, source: number, length: number): void;
  alloc(bytes: number): number;
  setThrew(threw: number, value: number): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(address: number): void;
}

// Time is counted in Lua instructions, not read from a clock, so that a replay ends the same way.
const FUEL = 60_000_000;
const COST = { hook: 1000, protectedCall: 40, request: 150, byte: 2, error: 1000 };

/** The module's own C stack would overflow into its data long before Lua's limits. */
const OWN_STACK_BYTES = 64 * 1024;
const STACK_BYTES = 1024 * 1024;
const LONGJMP = Symbol('longjmp');

/** Thrown straight through the WebAssembly, so that Lua cannot catch it. */
class LimitReached {
  readonly limit: ScriptLimit;

  constructor(limit: ScriptLimit) {
    this.limit = limit;
  }
}

/**
 * The WebAssembly module of lua-redis-wasm, without that package's JavaScript. All its state is in
 * its memory, so a script can be abandoned at any point, and `restore` leaves no trace of it.
 */
export class Machine {
  private readonly exports: Exports;
  private readonly memory: DataView;
  private readonly bytes: Uint8Array;
  private readonly internals: Internals;
  private readonly ownStackTop: number;
  private readonly stackBottom: number;
  private readonly stackTop: number;
  /** The address of the prelude's `main`. */
  private main = 0;
  private fuel = FUEL;
  private handler: RequestHandler | undefined;

  constructor(module: WebAssembly.Module) {
    const imports = this.imports(module);
    const instance = new WebAssembly.Instance(module, {
      env: imports,
      wasi_snapshot_preview1: imports,
    });
    const exports = (this.exports = instance.exports as unknown as Exports);
    this.memory = new DataView(exports.memory.buffer);
    this.bytes = new Uint8Array(exports.memory.buffer);
    this.internals = new Internals(exports.memory, exports.__indirect_function_table);

    exports.__wasm_call_ctors();
    this.ownStackTop = exports.emscripten_stack_get_current();
    this.stackBottom = exports.alloc(STACK_BYTES);
    this.stackTop = (this.stackBottom + STACK_BYTES) & ~15;
    exports.set_compat(0);
    exports.init();
    this.runPrelude();
    this.internals.replaceHook(() => this.burn(COST.hook));
  }

  /** How far the heap has grown, with its garbage and gaps. */
  get heapBytes(): number {
    return this.internals.heapEnd - this.stackTop;
  }

  /** Leaves out the C stacks and what lies past the heap, which C writes before it reads. */
  save(snapshot: MemorySnapshot): void {
    snapshot.capture(this.bytes, [
      [0, this.ownStackTop - OWN_STACK_BYTES],
      [this.ownStackTop, this.stackBottom],
      [this.stackTop, this.internals.heapEnd],
    ]);
  }

  restore(snapshot: MemorySnapshot): void {
    snapshot.restore(this.bytes);
  }

  /** Runs the prelude's `main`, whose input and result pass through `handler`. */
  run(handler: RequestHandler): ScriptLimit | undefined {
    this.fuel = FUEL;
    this.handler = handler;
    try {
      this.exports._emscripten_stack_restore(this.stackTop);
      this.internals.call(this.main);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof LimitReached) return thrown.limit;
      // The JavaScript stack ran out: a RangeError, but in Firefox an InternalError.
      const overflow = thrown instanceof Error && /^(Range|Internal)Error$/.test(thrown.name);
      if (overflow || thrown instanceof WebAssembly.RuntimeError) return 'script-memory';
      throw thrown;
    } finally {
      this.handler = undefined;
    }
  }

  burn(fuel: number): void {
    this.fuel -= fuel;
    if (this.fuel < 0) throw new LimitReached('script-time');
  }

  private runPrelude(): void {
    const { exports } = this;
    exports._emscripten_stack_restore(this.stackTop);
    // The far end of the stack is spare, and what is put there makes no snapshot larger.
    const [result, source] = [this.stackBottom, this.stackBottom + 8];
    writeBytes(this.memory, source, PRELUDE);
    this.handler = (name, objects) => this.setUp(name, objects.map(addressOf));
    exports.eval(result, source, PRELUDE.length);
    if (!this.main) throw new Error('The Lua prelude failed');
  }

  /** Does for the prelude what Lua cannot do to its own objects. */
  private setUp(name: Bytes, [first = 0, second = 0, third = 0]: number[]): undefined {
    if (name === 'lock' || name === 'unlock') this.internals.setReadOnly(first, name === 'lock');
    else if (name === 'enable-native') this.internals.enableNative(first, second, third);
    else if (name === 'native') this.internals.makeNative(first);
    else if (name === 'main') this.main = first;
  }

  private imports(module: WebAssembly.Module): WebAssembly.ModuleImports {
    // The others are files and clocks, which no script can reach, and ways to give up for lack of memory.
    const others = WebAssembly.Module.imports(module).map(({ name }) => [name, exhaustMemory]);
    return {
      ...(Object.fromEntries(others) as WebAssembly.ModuleImports),
      host_redis_props: (result: number) => this.memory.setBigUint64(result, 0n),
      host_redis_pcall: (result: number, request: number, length: number) =>
        this.answerRequest(result, request, length),
      invoke_vii: (index: number, state: number, data: number) =>
        this.protectedCall(index, state, data),
      _emscripten_throw_longjmp: () => {
        this.burn(COST.error);
        throw LONGJMP;
      },
    };
  }

  /** Emscripten's half of setjmp, through which Lua makes every protected call. */
  private protectedCall(index: number, state: number, data: number): void {
    const { exports } = this;
    const stackPointer = exports.emscripten_stack_get_current();
    this.burn(COST.protectedCall);
    try {
      this.internals.functionAt(index)(state, data);
    } catch (thrown) {
      if (thrown !== LONGJMP) throw thrown;
      exports._emscripten_stack_restore(stackPointer);
      exports.setThrew(1, 0);
    }
  }

  private answerRequest(result: number, request: number, length: number): void {
    this.burn(COST.request + COST.byte * length);
    const [name = '', ...args] = readArguments(this.memory, request);
    const reply = this.handler?.(name, args) ?? NIL;
    const size = sizeOf(reply);
    this.burn(COST.byte * size);
    const address = this.exports.alloc(size);
    writeReply(this.memory, address, reply);
    this.memory.setUint32(result, address, true);
    this.memory.setUint32(result + 4, size, true);
  }
}

/** The prelude names an object by its `tostring`, as in "table: 0x19b50". */
function addressOf(object: Bytes): number {
  return Number(object.split(' ')[1]);
}

export function exhaustMemory(): never {
  throw new LimitReached('script-memory');
}
