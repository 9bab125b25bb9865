import { create } from 'zustand';
import { pathOf } from '../../../link/path.ts';
import { environment, type Excerpt } from '../environment/environment.ts';

export interface Route {
  readonly path: readonly string[];
  /** What the page kept with this history entry. */
  readonly state: unknown;
  readonly excerpt: Excerpt;
}

function routeAt(hash: string, state: unknown): Route {
  return { path: pathOf(hash), state, excerpt: environment.excerpt };
}

function current(): Route {
  return routeAt(location.hash, history.state);
}

/** Changes when the visitor goes somewhere, but not when a page records its own place. */
export const useRoute = create(current);

// Following a link to a fragment fires popstate too.
addEventListener('popstate', () => useRoute.setState(current(), true));

export function recordAddress(hash: string, how: 'push' | 'replace', state: unknown = null): void {
  try {
    history[how === 'push' && environment.addsHistoryEntries ? 'pushState' : 'replaceState'](
      state,
      '',
      hash,
    );
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one catches up.
  }
}

export function navigate(
  hash: string,
  how: 'push' | 'replace' = 'push',
  state: unknown = null,
): void {
  recordAddress(hash, how, state);
  // Not read back, since the browser may have refused to record it.
  useRoute.setState(routeAt(hash, state), true);
}
