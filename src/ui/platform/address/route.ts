import { create } from 'zustand';

export interface Route {
  /** `#/lesson/transfer/3` is `['lesson', 'transfer', '3']`. */
  readonly path: readonly string[];
  /** What the page kept with this history entry. */
  readonly state: unknown;
}

/** The framed form of the site, which leaves the host page's history, focus and scroll alone. */
export const EMBEDDED = new URLSearchParams(location.search).has('embed');

function current(): Route {
  // A chat app may percent-encode the address, or take in the words and punctuation after it.
  const [own = ''] = location.hash
    .slice(1)
    .replace(/%[2-7][\da-f]/gi, decodeURIComponent)
    .split(/[^\w/-]/, 1);
  return { path: own.split('/').filter(Boolean), state: history.state };
}

/** Changes when the visitor goes somewhere, but not when a page records its own place. */
export const useRoute = create(current);

// Following a link to a fragment fires popstate too.
addEventListener('popstate', () => useRoute.setState(current(), true));

export function recordAddress(hash: string, how: 'push' | 'replace', state: unknown = null): void {
  try {
    history[how === 'push' && !EMBEDDED ? 'pushState' : 'replaceState'](state, '', hash);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one catches up.
  }
}

export function navigate(hash: string, how: 'push' | 'replace' = 'push'): void {
  recordAddress(hash, how);
  useRoute.setState(current(), true);
}
