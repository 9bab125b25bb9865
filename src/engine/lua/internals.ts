// lua-redis-wasm exports no Lua C API, so these few operations work on its memory. The offsets
// are those of Lua 5.1's structs on wasm32; the package is pinned, and proof/lua.test.ts uses each.

const VALUE = { size: 16, type: 8 };
const STATE = { top: 8, base: 12, hook: 68 };
const CLOSURE = { function: 16, upvalue: 24 };
const TABLE = { readOnly: 8 };
const TYPE = { number: 3, function: 6 };
/** Where this build keeps two C globals: the end of its heap, and its `lua_State`. */
const GLOBAL = { heapEnd: 28456, state: 28472 };

type CFunction = (state: number, data?: number) => number;

/** Only a WebAssembly function fits in a table, so this module imports one and exports it again. */
function toWasm(signature: readonly number[], body: CFunction | (() => void)): CFunction {
  const section = (id: number, ...content: number[]): number[] => [id, content.length, ...content];
  const f = 'f'.charCodeAt(0);
  const module = new WebAssembly.Module(
    Uint8Array.from([
      ...new TextEncoder().encode('\0asm\x01\0\0\0'),
      ...section(1, 1, 0x60, ...signature),
      ...section(2, 1, 1, f, 1, f, 0, 0),
      ...section(7, 1, 1, f, 0, 0),
    ]),
  );
  return new WebAssembly.Instance(module, { f: { f: body } }).exports.f as CFunction;
}

const I32 = 0x7f;
const C_FUNCTION_SIGNATURE = [1, I32, 1, I32];
const HOOK_SIGNATURE = [2, I32, I32, 0];

export class Internals {
  private readonly view: DataView;
  private readonly bytes: Uint8Array;
  private readonly table: WebAssembly.Table;
  /** `table.get` is slow, and every native call needs it twice. */
  private readonly functions: CFunction[];
  private readonly slots = { native: 0, pcall: 0, error: 0 };

  constructor(memory: WebAssembly.Memory, table: WebAssembly.Table) {
    this.view = new DataView(memory.buffer);
    this.bytes = new Uint8Array(memory.buffer);
    this.table = table;
    this.functions = Array.from(
      { length: table.length },
      (_, slot) => table.get(slot) as CFunction,
    );
  }

  get heapEnd(): number {
    return this.read(GLOBAL.heapEnd);
  }

  functionAt(slot: number): CFunction {
    return this.functions[slot]!;
  }

  /** `pcall(closure)`, as the only thing on Lua's stack. */
  call(closure: number): void {
    const state = this.read(GLOBAL.state);
    const base = this.read(state + STATE.base);
    this.write(base, closure);
    this.write(base + VALUE.type, TYPE.function);
    this.write(state + STATE.top, base + VALUE.size);
    this.functionAt(this.slots.pcall)(state);
  }

  setReadOnly(table: number, readOnly: boolean): void {
    this.write(table + TABLE.readOnly, Number(readOnly));
  }

  /** The package's own count hook raises a Lua error, which `pcall` would swallow. */
  replaceHook(hook: () => void): void {
    const state = this.read(GLOBAL.state);
    this.replaceFunction(this.read(state + STATE.hook), toWasm(HOOK_SIGNATURE, hook));
  }

  /** The function table cannot grow, so native functions take the slot of a `spare` C closure. */
  enableNative(spare: number, pcall: number, error: number): void {
    this.slots.native = this.slotOf(spare);
    this.slots.pcall = this.slotOf(pcall);
    this.slots.error = this.slotOf(error);
    const native: CFunction = (state) => this.callNative(state);
    this.replaceFunction(this.slots.native, toWasm(C_FUNCTION_SIGNATURE, native));
  }

  /**
   * Turns `coroutine.wrap(f)` into a C function that calls `f`, and then carries on as the C
   * function that `f` returns first, with the other results as its arguments. A function in plain
   * Lua would not do: `return redis.call(…)` would be a tail call, and errors would lose their line.
   */
  makeNative(closure: number): void {
    this.write(closure + CLOSURE.function, this.slots.native);
  }

  private callNative(state: number): number {
    const closure = this.read(this.read(state + STATE.base) - VALUE.size);
    const f = this.read(this.read(closure + CLOSURE.upvalue) + STATE.top) - VALUE.size;
    this.shiftArguments(state, 1);
    this.bytes.copyWithin(this.read(state + STATE.base), f, f + VALUE.size);
    this.functionAt(this.slots.pcall)(state);

    const base = this.read(state + STATE.base);
    if (this.read(base)) {
      const next = this.functionAt(this.slotOf(this.read(base + VALUE.size)));
      this.shiftArguments(state, -2);
      return next(state);
    }
    // `f` itself failed, as on a stack overflow: this is error(thrown, 0).
    this.bytes.copyWithin(base, base + VALUE.size, base + 2 * VALUE.size);
    this.view.setFloat64(base + VALUE.size, 0, true);
    this.write(base + VALUE.size + VALUE.type, TYPE.number);
    return this.functionAt(this.slots.error)(state);
  }

  private shiftArguments(state: number, slots: number): void {
    const [base, top] = [this.read(state + STATE.base), this.read(state + STATE.top)];
    const distance = slots * VALUE.size;
    this.bytes.copyWithin(base + Math.max(distance, 0), base + Math.max(-distance, 0), top);
    this.write(state + STATE.top, top + distance);
  }

  private slotOf(closure: number): number {
    return this.read(closure + CLOSURE.function);
  }

  private replaceFunction(slot: number, replacement: CFunction): void {
    this.table.set(slot, replacement);
    this.functions[slot] = replacement;
  }

  private read(address: number): number {
    return this.view.getUint32(address, true);
  }

  private write(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }
}
