import { commander, send, type Commander } from './commander.ts';
import {
  asPair,
  asPairs,
  reshape,
  type MethodCall,
  type Callback,
  type Pair,
} from './ioredis-values.ts';

/** A chain from `pipeline()` or `multi()`. Its fields have underscores, as commands take the rest. */
interface Pipeline extends Commander {
  readonly _queue: MethodCall[];
  readonly _transaction: boolean;
  /** How many of its MULTIs have no EXEC yet. */
  _open: number;
  _sent?: Promise<unknown>;
  multi(): unknown;
}

/** The chains that were awaited with no `exec()`, each with its last line. */
export const unsent = new Map<object, number | undefined>();

function finishPipeline(calls: readonly MethodCall[], values: unknown[]): Pair[] {
  return calls.map((call, at) => {
    const value = values[at];
    const pair = asPair(
      call.name === 'exec' && Array.isArray(value)
        ? value.map((item, index) => reshape(item, calls[at - value.length + index] ?? call))
        : value,
    );
    call.callback?.(...(pair as Parameters<Callback>));
    return pair;
  });
}

function finishTransaction(pairs: readonly Pair[]): unknown {
  const [error, results] = pairs.at(-1) ?? [];
  if (!error) return asPairs(results);
  const previousErrors = pairs.slice(0, -1).flatMap(([earlier]) => earlier ?? []);
  return Object.assign(error, { previousErrors });
}

export const pipelineMethods: ThisType<Pipeline> & object = {
  __proto__: commander,
  get length(): number {
    return this._queue.length;
  },
  // oxlint-disable-next-line unicorn/no-thenable -- `await` looks for it, which gives the slip away
  get then(): undefined {
    if (!this._sent) unsent.set(this, this._queue.at(-1)?.line);
    return undefined;
  },
  _issue(call: MethodCall): unknown {
    this._queue.push(call);
    return this;
  },
  multi(): unknown {
    this._open++;
    return this.call('multi');
  },
  exec(callback?: Callback): unknown {
    if (this._open > 0) {
      this._open--;
      this.call('exec');
      if (!this._transaction) return this;
    }
    const calls = [...this._queue];
    unsent.delete(this);
    return (this._sent ??= send(calls, true, callback, (values) => {
      const pairs = finishPipeline(calls, values);
      return this._transaction ? finishTransaction(pairs) : pairs;
    }));
  },
};

/** `commands` may list calls to begin with, each as a method's name and its arguments. */
export function startPipeline(transaction: boolean, commands: unknown): object {
  const fields = { __proto__: pipelineMethods, _queue: [], _open: 0, _transaction: transaction };
  const pipeline = fields as unknown as Pipeline;
  if (transaction) pipeline.multi();
  if (!Array.isArray(commands)) return pipeline;
  for (const [name, ...args] of commands as [string, ...unknown[]][]) {
    Reflect.apply(Reflect.get(pipeline, name), pipeline, args);
  }
  return pipeline;
}
