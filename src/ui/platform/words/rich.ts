import { createElement, Fragment, type ReactNode } from 'react';

/** A sentence with elements in it, so that each language can put them in its own order. */
export function rich(texts: TemplateStringsArray, ...parts: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...texts.flatMap((text, index) => [text, parts[index]]));
}
