/** The oldest browsers that the site works in. `index.html` turns older ones away. */
export const OLDEST_BROWSERS = { chrome: 110, safari: 16.4, firefox: 128 } as const;

/** The build rewrites newer syntax for these. What it cannot rewrite, `compat/` finds. */
export const BUILD_TARGETS: string[] = Object.entries(OLDEST_BROWSERS).map(
  ([name, version]) => `${name}${version}`,
);
