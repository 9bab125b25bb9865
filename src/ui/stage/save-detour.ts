import type { History } from '../platform/history/history.ts';
import { continues, type ContentOf, type Version } from '../platform/history/version.ts';
import { toStored, type KeptRun } from './stored-run.ts';

type About = Pick<ContentOf<'detour'>, 'title' | 'setup' | 'departure'>;

/** Keeps what the visitor has done on a stage that follows a lesson or a program. */
export function saveDetour(history: History, work: string, run: KeptRun, about: About): Version {
  const content = { kind: 'detour', ...toStored(run), ...about } as const;
  return history.save(
    work,
    content,
    (earlier) => earlier.work === work && continues(content, earlier.content),
  );
}
