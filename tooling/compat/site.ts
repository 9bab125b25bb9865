import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { newInCss } from './css.ts';
import { HARMLESS } from './harmless.ts';
import { newInScript } from './script.ts';

const FINDERS = new Map([
  ['.css', newInCss],
  ['.js', newInScript],
]);

/** Each use in a built site of a feature that one of the oldest browsers lacks, as `FILE: FEATURE`. */
export function newInSite(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((path) => {
    const file = path.replaceAll('\\', '/');
    const found = FINDERS.get(extname(file))?.(readFileSync(join(folder, file), 'utf8')) ?? [];
    const harmless = HARMLESS.flatMap(({ files, features }) => (files.test(file) ? features : []));
    return found
      .filter(
        (feature) => !harmless.some((name) => feature === name || feature.startsWith(`${name}: `)),
      )
      .map((feature) => `${file}: ${feature}`);
  });
}
