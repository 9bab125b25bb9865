import { commander, learnCommands, send, type Commander } from './commander.ts';
import { asPairs, makeCall, type MethodCall, type Callback } from './ioredis-values.ts';
import { pipelineMethods, startPipeline } from './pipeline.ts';
import { builtIns } from './snapshot.ts';

interface MultiOptions {
  readonly pipeline?: boolean;
}

interface ScriptDefinition {
  readonly lua: string;
  readonly numberOfKeys?: number;
}

const connectionMethods: ThisType<Commander> & object = {
  __proto__: commander,
  _issue: (call: MethodCall): unknown => send([call], false, call.callback, ([value]) => value),
  exec: (callback?: Callback): unknown =>
    send([makeCall('exec', [])], false, callback, ([value]) => asPairs(value)),
  multi(first?: unknown[] | MultiOptions, second?: MultiOptions): unknown {
    const chained = (Array.isArray(first) ? second : first)?.pipeline !== false;
    return chained ? startPipeline(true, first) : this.call('multi');
  },
  pipeline: (commands?: unknown): object => startPipeline(false, commands),
  defineCommand(name: string, { lua, numberOfKeys }: ScriptDefinition): void {
    commander[name] = function (this: Commander, ...args: unknown[]): unknown {
      return this.call('eval', lua, numberOfKeys ?? [], ...args);
    };
  },
  disconnect(): void {},
};

/** A client that takes and gives what ioredis 5 does. */
export function createRedis(commandNames: string): object {
  learnCommands(commandNames);
  builtIns.add(connectionMethods).add(pipelineMethods);
  return { __proto__: connectionMethods };
}
