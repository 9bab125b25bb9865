import { nameOf } from '../../../export/name.ts';
import type { Language } from '../../../language.ts';
import { entriesOf, loadCourse } from '../../platform/content/course.ts';
import { loadCatalog } from '../../platform/content/scenarios.ts';

/** By the name that their work has in the history. */
export async function builtInTitles(language: Language): Promise<Map<string, string>> {
  const [course, catalog] = await Promise.all([loadCourse(language), loadCatalog(language)]);
  return new Map([
    ...entriesOf(course).map(({ id, title }) => [`lesson/${id}`, title] as const),
    ...Array.from(catalog, ([id, markdown]) => [`lab/${id}`, nameOf(markdown)] as const),
  ]);
}
