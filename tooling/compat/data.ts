import { createRequire } from 'node:module';
import type {
  BrowserName,
  CompatData,
  Identifier,
  SimpleSupportStatement,
} from '@mdn/browser-compat-data';
import { OLDEST_BROWSERS } from '../browsers.ts';

/** MDN's tables of which browser version has which feature. */
export const data: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

const { chrome, safari, firefox } = OLDEST_BROWSERS;
/** WeChat's browser is Android's WebView, or else iOS's. */
const OLDEST: readonly (readonly [BrowserName, number])[] = [
  ['chrome', chrome],
  ['webview_android', chrome],
  ['safari', safari],
  ['safari_ios', safari],
  ['firefox', firefox],
];

function covers(statement: SimpleSupportStatement, version: number): boolean {
  const { version_added, prefix, alternative_name, flags } = statement;
  if (prefix || alternative_name || flags) return false;
  return parseFloat(String(version_added).replace('≤', '')) <= version;
}

/** Whether one of the oldest browsers lacks it. What MDN does not list is not judged. */
export function isTooNew(feature: Identifier | undefined): boolean {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return OLDEST.some(
    ([browser, version]) => ![support[browser] ?? []].flat().some((one) => covers(one, version)),
  );
}

export function partsOf(feature: Identifier | undefined): [string, Identifier][] {
  return Object.entries(feature ?? {}).filter(
    (entry): entry is [string, Identifier] => entry[0] !== '__compat',
  );
}

/** Code may use any name, `constructor` included. */
export function part(feature: Identifier | undefined, name: string): Identifier | undefined {
  return feature && Object.hasOwn(feature, name) ? feature[name] : undefined;
}
