import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';
import type { Author, ProgramFailure } from '../errors.ts';
import type { Guest } from '../guest/main.ts';
import GUEST_SCRIPT from '../guest/main.ts?script';
import {
  GUEST_FILE,
  lineIn,
  PROGRAM_FILE,
  type GuestOptions,
  type Restart,
} from '../guest/protocol.ts';
import type { Compiled } from '../source/compile.ts';
import { failedOutput, METHODS, readOutput, type Input, type Output } from './exchange.ts';
import type { Vm } from './vm.ts';

/** QuickJS asks about once in 10,000 jumps or calls. A count, so that every machine agrees. */
const MAX_INTERRUPT_POLLS = 500;
const MAX_JOBS = 100_000;
const STACK_BYTES = 128 * 1024;
const EXPORTS: readonly (keyof Guest)[] = ['start', 'restart', 'feed', 'takeOutput', 'state'];

export interface ProcessOptions extends Omit<GuestOptions, 'commands' | 'globals'> {
  readonly author: Author;
}

/** One program running in a QuickJS runtime of its own. */
export class Process {
  readonly options: ProcessOptions;
  private readonly vm: Vm;
  private readonly compiled: Compiled;
  private readonly context: QuickJSContext;
  private readonly guest = new Map<keyof Guest, QuickJSHandle>();
  private polls = 0;
  /** If memory grows during its jobs, quickjs-emscripten leaks a context, and freeing the runtime aborts. */
  private leaky = false;

  constructor(vm: Vm, compiled: Compiled, options: ProcessOptions) {
    this.vm = vm;
    this.compiled = compiled;
    this.options = options;
    this.context = vm.module.newContext();
    this.context.runtime.setMaxStackSize(STACK_BYTES);
    this.context.runtime.setInterruptHandler(() => this.poll());
    vm.open.add(this);
  }

  start(): Output {
    const { context, compiled } = this;
    if (compiled.failure) return failedOutput(compiled.failure);
    const options: GuestOptions = { ...this.options, globals: compiled.globals, commands: METHODS };
    return this.runUntilWait(() => {
      this.evaluate(GUEST_SCRIPT, GUEST_FILE).consume((guest) => {
        for (const name of EXPORTS) this.guest.set(name, context.getProp(guest, name));
      });
      const program = this.evaluate(compiled.script, PROGRAM_FILE);
      this.call('start', context.newString(JSON.stringify(options)), program).dispose();
    });
  }

  /** Runs a finished program again, which is many times quicker than starting a new process. */
  restart(options: Restart): Output {
    const json = JSON.stringify(options);
    return this.runUntilWait(() => this.call('restart', this.context.newString(json)).dispose());
  }

  /** `deep` asks for deep snapshots, which are slow. */
  feed(input: Input, now: number, deep = false): Output {
    const kind = typeof input === 'string' ? 'replies' : 'timer';
    const json = `{"now":${now},"deep":${deep},"${kind}":${input}}`;
    return this.runUntilWait(() => this.call('feed', this.context.newString(json)).dispose());
  }

  close(): void {
    if (!this.vm.open.delete(this) || this.vm.damaged || this.leaky) return;
    for (const handle of this.guest.values()) handle.dispose();
    this.context.dispose();
  }

  private poll(): boolean {
    if (++this.polls <= MAX_INTERRUPT_POLLS) return false;
    const state = this.guest.get('state');
    const flag: keyof Guest['state'] = 'interrupted';
    if (state) this.context.setProp(state, flag, this.context.true);
    // A loop that sees the flag stops and knows its line, where QuickJS may name the one before.
    return this.polls > MAX_INTERRUPT_POLLS + 1;
  }

  private evaluate(script: string, file: string): QuickJSHandle {
    return this.context.evalCode(script, file, { type: 'global' }).unwrap();
  }

  private call(name: keyof Guest, ...args: QuickJSHandle[]): QuickJSHandle {
    const { context } = this;
    const callee = this.guest.get(name) ?? context.undefined;
    const result = context.callFunction(callee, context.undefined, args);
    for (const arg of args) arg.dispose();
    return result.unwrap();
  }

  private runUntilWait(begin: () => void): Output {
    const { vm, context } = this;
    vm.announce(this.options.author);
    this.polls = 0;
    let output: Output;
    try {
      begin();
      const memory = vm.module.getWasmMemory();
      const { byteLength } = memory.buffer;
      const jobs = context.runtime.executePendingJobs(MAX_JOBS).unwrap();
      this.leaky ||= memory.buffer.byteLength !== byteLength;
      const endless = jobs === MAX_JOBS || this.polls > MAX_INTERRUPT_POLLS;
      this.polls = 0;
      output = readOutput(this.call('takeOutput').consume((json) => context.getString(json)));
      if (endless) output = failedOutput({ cause: 'endless-loop', line: lastLine(output) });
    } catch (error) {
      output = failedOutput(this.explain(error));
      vm.damaged = true;
    }
    // Out of memory, QuickJS may be unable to make the error, and throws null instead.
    if (output.failure?.cause === 'exception' && vm.full) {
      output = failedOutput({ cause: 'memory', line: lastLine(output) });
    }
    const cause = output.failure?.cause;
    if (cause === 'memory' || cause === 'endless-loop') vm.damaged = true;
    return output;
  }

  /** For what the program's own promise cannot catch. */
  private explain(error: unknown): ProgramFailure {
    const thrown = error instanceof Error ? (error.cause ?? error) : error;
    const { name, message = '', stack } = Object(thrown) as Partial<Error>;
    const line = lineIn(stack);
    if (this.polls > MAX_INTERRUPT_POLLS) return { cause: 'endless-loop', line };
    // Valid JavaScript, but beyond QuickJS.
    if (name === 'SyntaxError' && line !== undefined) {
      return { cause: 'syntax', mistake: { cause: 'other', found: message }, line };
    }
    if (/memory/i.test(message)) return { cause: 'memory', line };
    return { cause: 'exception', message: `${name}: ${message}`, line };
  }
}

function lastLine({ failure, loopLine }: Output): number | undefined {
  return failure?.line ?? loopLine;
}
