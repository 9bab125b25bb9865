import { CROWD_STRATEGIES } from '../../../lab/scenario.ts';

export const GROUPS = ['story', 'repair', 'crowd'] as const;
const STORY = ['lost-update', 'multi-only', 'watch-once', 'watch-too-late', 'watch-retry'];

export function groupOf(id: string): (typeof GROUPS)[number] {
  if (STORY.includes(id)) return 'story';
  return CROWD_STRATEGIES.some((strategy) => strategy === id) ? 'crowd' : 'repair';
}
