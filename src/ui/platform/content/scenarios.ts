import type { Language } from '../../../language.ts';

const FOLDERS: Record<Language, () => Promise<{ files: Record<string, string> }>> = {
  'zh-CN': () => import('./scenarios-zh-CN.ts'),
  en: () => import('./scenarios-en.ts'),
};

/** The Markdown of each built-in scenario by its ID, in the order of the files `NN-id.md`. */
export type Catalog = ReadonlyMap<string, string>;

export async function loadCatalog(language: Language): Promise<Catalog> {
  const { files } = await FOLDERS[language]();
  return new Map(
    Object.entries(files).map(([path, markdown]) => [
      path.replace(/^.*\/\d+-|\.md$/g, ''),
      markdown,
    ]),
  );
}
