export { COMMANDS } from './commands/index.ts';
export { apply, needsLua } from './apply.ts';
export { fingerprint } from './fingerprint.ts';
export { doomOf, nextDeadline } from './inspect.ts';
export { keysOf } from './resolve.ts';
export { cloneServer, createServer } from './state.ts';
