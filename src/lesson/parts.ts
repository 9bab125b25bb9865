import type { Section } from './fences.ts';
import type { Block, CodeBlock } from './lesson.ts';
import type { LessonProblem } from './problems.ts';
import type { ProseBlock, ProseReader } from './prose.ts';

const ROLES = new Map([
  ['redis', 'steps'],
  ['redis setup', 'setup'],
  ['redis solution', 'solution'],
  ['predict', 'predict'],
  ['goal', 'goal'],
  ['cases', 'cases'],
  ['hint', 'hint'],
] as const);

export type Role = typeof ROLES extends Map<string, infer Value> ? Value : never;

/** A piece of prose, or a fence that the lesson format gives a role. */
export type Part =
  ProseBlock | { readonly type: 'fence'; readonly role: Role; readonly fence: CodeBlock };

export function roleOf({ info }: CodeBlock): Role | undefined {
  return (ROLES as ReadonlyMap<string, Role>).get(info.toLowerCase());
}

function readFence(fence: CodeBlock, hasCases: boolean, problems: LessonProblem[]): Part {
  const info = fence.info.toLowerCase();
  const line = fence.line - 1;
  const role = roleOf(fence);
  if (role && (role !== 'cases' || hasCases)) return { type: 'fence', role, fence };
  if (info.startsWith('redis '))
    problems.push({ line, cause: 'unknown-fence', found: fence.info.slice(0, 40) });
  if (info === 'crowd') {
    const scenario = fence.text.trim();
    if (/^[a-z\d-]+$/.test(scenario)) return { type: 'crowd', scenario };
    problems.push({ line, cause: 'crowd-id' });
  }
  const label = /(?:^| )tab=(.+)/.exec(fence.info)?.[1]?.replace(/^"(.*)"$/, '$1');
  return label ? { type: 'tabs', tabs: [{ label, text: fence.text }] } : fence;
}

function joinTabs(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  let tabs: Extract<Block, { type: 'tabs' }>['tabs'][number][] | undefined;
  for (const part of parts) {
    if (part.type !== 'tabs') {
      tabs = undefined;
      joined.push(part);
    } else if (tabs) {
      tabs.push(...part.tabs);
    } else {
      tabs = [...part.tabs];
      joined.push({ type: 'tabs', tabs });
    }
  }
  return joined;
}

function asksForCases(section: Section): boolean {
  return (
    section.type === 'code' &&
    section.info.toLowerCase() === 'goal' &&
    section.text.split('\n').some((line) => /^((and|then)\s+)?passes$/.test(line.trim()))
  );
}

/** `version` is the one that the file states, or else 1. */
export function readParts(
  sections: readonly Section[],
  version: number,
  prose: ProseReader,
  problems: LessonProblem[],
): Part[] {
  // In format 1, a `cases` fence is code to be shown.
  const hasCases = version > 1 || sections.some(asksForCases);
  const pending = sections.map((section): (() => Part[]) => {
    if (section.type === 'passage') return prose.prepare(section);
    return () => (section.type === 'code' ? [readFence(section, hasCases, problems)] : []);
  });
  return joinTabs(pending.flatMap((finish) => finish()));
}
