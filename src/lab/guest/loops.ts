// Two equal snapshots from one run of a loop mean that the program is back where it was.

import { positionsBeside, type Continuation } from './continuations.ts';
import { builtIns, ProgramSnapshot, UNREADABLE, type Variables } from './snapshot.ts';
import { pendingCount, state } from './state.ts';

/** One run of a loop, from entering it to leaving it. */
export interface Loop {
  readonly name: string;
  readonly line: number;
  /** The async call that it runs in. */
  readonly call: Continuation;
  lastInput?: number;
  /** Where the rest of the program stands, and the objects that it may have hold of. */
  outside?: { readonly positions: string; readonly objects: readonly object[] };
}

let globalNames: readonly string[] = [];
let loopsEntered = 0;
let mayHaveProxies = false;

export function prepareSnapshots(globals: readonly string[]): void {
  globalNames = globals;
  // Nothing tells a proxy from the object that it stands for.
  const NativeProxy = Proxy;
  const get = (): ProxyConstructor => {
    mayHaveProxies = true;
    return NativeProxy;
  };
  Object.defineProperty(globalThis, 'Proxy', { get });
}

/** `offset` is where the loop stands in the source. */
export function enterLoop(call: Continuation, line: number, offset: number): Loop {
  return { name: `${offset}.${++loopsEntered}`, line, call };
}

/** Runs before the test of every loop. */
export function tick(line: number): void {
  // A promise swallows the host's interrupt, so the loops around it have to stop by themselves.
  if (state.interrupted) throw null;
  state.loopLine = line;
}

/** Takes the place of `tick` in a loop that may poll. `variables` are those that outlive a round. */
export function head(loop: Loop, variables: Variables): void {
  tick(loop.line);
  if (mayHaveProxies || loop.lastInput === state.inputs || pendingCount() > 0) return;
  loop.lastInput = state.inputs;
  try {
    const text = loopSnapshot(loop, variables);
    if (state.deep) (state.output.deepSnapshots ??= []).push(deepSnapshot());
    state.output.snapshots.push(text);
  } catch (error) {
    // Also what a program's own oddities throw, such as an object that only claims to be a Map.
    if (error !== UNREADABLE && !(error instanceof TypeError)) throw error;
  }
}

function loopSnapshot(loop: Loop, variables: Variables): string {
  const snapshot = new ProgramSnapshot(false);
  snapshot.addVariables(variables);
  for (const name of globalNames) snapshot.addProperty(globalThis, name);
  snapshot.follow();
  // A round may change an object and then let go of it, while a caller still holds it.
  const positions = positionsBeside(loop.call);
  if (loop.outside?.positions !== positions)
    loop.outside = { positions, objects: snapshot.objects };
  for (const [index, object] of loop.outside.objects.entries()) {
    if (snapshot.objects[index] === object) continue;
    snapshot.text += `/${index}`;
    snapshot.add(object);
  }
  snapshot.follow();
  return `${loop.name}/${state.connectionVersion}/${positions}/${snapshot.text}`;
}

function deepSnapshot(): string {
  const snapshot = new ProgramSnapshot(true);
  // No global leads to the prototypes of iterators.
  const iterators = [[], '', new Map(), new Set()].map((each) => each[Symbol.iterator]());
  for (const iterator of [...iterators, ''.matchAll(/./g)]) {
    snapshot.add(Reflect.getPrototypeOf(iterator));
  }
  for (const object of builtIns) snapshot.add(object);
  snapshot.follow();
  return snapshot.text;
}
