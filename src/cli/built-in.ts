import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Language } from '../language.ts';

const FOLDERS = {
  lesson: new URL('../../lessons/', import.meta.url),
  lab: new URL('../../scenarios/', import.meta.url),
};

/** Named as in the site's addresses. */
export type BuiltInKind = keyof typeof FOLDERS;

/** The path of each built-in lesson or scenario by its ID, in the order of the files `NN-id.md`. */
export async function builtIns(
  section: BuiltInKind,
  language: Language,
): Promise<Map<string, string>> {
  const folder = join(fileURLToPath(FOLDERS[section]), language);
  const names = await readdir(folder, { recursive: true });
  return new Map(
    names.toSorted().flatMap((name) => {
      const id = /\d+-([\w-]+)\.md$/.exec(name)?.[1];
      return id ? [[id, join(folder, name)] as const] : [];
    }),
  );
}

export async function readBuiltIn(
  section: BuiltInKind,
  id: string,
  language: Language,
): Promise<string | undefined> {
  const path = (await builtIns(section, language)).get(id);
  return path && readFile(path, 'utf8');
}
