import type { Lua } from '../../../engine/lua/lua.ts';
import { createLua } from '../../../engine/lua/runtime.ts';

// The package's `exports` leave its WebAssembly out, so it is named by path.
const WASM = new URL(
  '../../../../node_modules/lua-redis-wasm/dist/redis_lua.wasm',
  import.meta.url,
);

let loading: Promise<Lua> | undefined;

async function download(): Promise<Lua> {
  // Not compileStreaming: it fails on a host that serves .wasm with another content type.
  const response = await fetch(WASM);
  if (!response.ok) throw new Error(`${WASM.pathname}: HTTP ${response.status}`);
  return createLua(await WebAssembly.compile(await response.arrayBuffer()));
}

/** Downloads Lua once. After a failure, the next call tries again. */
export function browserLua(): Promise<Lua> {
  loading ??= download().catch((problem: unknown) => {
    loading = undefined;
    throw problem;
  });
  return loading;
}
