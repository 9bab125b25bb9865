import type { Language } from '../../../language.ts';
import type { Chapter, Course, CourseEntry } from '../../../lesson/course.ts';

const COURSES: Record<Language, () => Promise<{ default: Course }>> = {
  'zh-CN': () => import('virtual:course/zh-CN'),
  en: () => import('virtual:course/en'),
};

export async function loadCourse(language: Language): Promise<Course> {
  return (await COURSES[language]()).default;
}

export function entriesOf(course: Course): CourseEntry[] {
  return course.chapters.flatMap(({ lessons }) => lessons);
}

export interface CourseLocation {
  readonly entry: CourseEntry;
  readonly chapter: Chapter;
  /** Counted through the whole course. Challenges have none. */
  readonly number: number | undefined;
  readonly following: CourseEntry | undefined;
}

export function locate(course: Course, id: string): CourseLocation | undefined {
  const entries = entriesOf(course);
  const entry = entries.find((candidate) => candidate.id === id);
  const chapter = course.chapters.find(({ lessons }) => entry && lessons.includes(entry));
  if (!entry || !chapter) return undefined;
  const number = entries.filter(({ kind }) => kind === 'lesson').indexOf(entry) + 1;
  return {
    entry,
    chapter,
    number: number || undefined,
    following: entries[entries.indexOf(entry) + 1],
  };
}
