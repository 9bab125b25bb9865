import { isAboutState, needsTrial, type Condition, type Fact } from './conditions.ts';
import { LINKS, type Link } from './grammar.ts';
import { splitItems, wordsOf, type NumberedLine } from './items.ts';
import type { CodeBlock, Goal } from './lesson.ts';
import { MAX_FACTS } from './limits.ts';
import type { LessonProblem } from './problems.ts';
import type { ProseReader } from './prose.ts';
import { readFact } from './read-fact.ts';

/** Where a fact goes. An `and` puts it with the fact above. */
type FactRole = 'moment' | 'rule' | 'final';

function placeAfter(link: Exclude<Link, 'and'> | undefined): FactRole {
  if (link === 'unless' || link === 'never') return 'rule';
  return link === 'finally' ? 'final' : 'moment';
}

function startsStory(link: Link | undefined): boolean {
  return link === undefined || link === 'also' || link === 'since' || link === 'never';
}

function extend(story: Condition, link: Link | undefined, place: FactRole, fact: Fact): Condition {
  const base: Condition = startsStory(link) ? { moments: [] } : story;
  const { moments, rules = [], finals = [] } = base;
  const isNew = link !== 'and';
  if (place === 'final') return { ...base, finals: [...finals, fact].filter(isAboutState) };
  if (place === 'rule') {
    const facts = [...(isNew ? [] : (rules.at(-1)?.facts ?? [])), fact];
    const earlier = isNew ? rules : rules.slice(0, -1);
    return { ...base, rules: [...earlier, { after: moments.length, facts }] };
  }
  const moment = [...(isNew ? [] : (moments.at(-1) ?? [])), fact];
  return {
    ...base,
    moments: [...(isNew ? moments : moments.slice(0, -1)), moment],
    ...(link === 'since' && { since: true }),
    ...(link === 'also' && { also: true }),
  };
}

/** Reads the lines of a goal in order, since each may carry on from those above. */
class StoryReader {
  private readonly problems: LessonProblem[];
  private story: Condition | undefined;
  private place: FactRole = 'moment';

  constructor(problems: LessonProblem[]) {
    this.problems = problems;
  }

  readCondition(lines: readonly NumberedLine[]): Condition {
    // Under a new label, `and` goes back to the story's last action, past any rules.
    if (this.place === 'rule' && this.story?.moments.length) this.place = 'moment';
    const links = lines.map((line, index) => this.readLine(line, index === 0));
    return { moments: [], ...this.story, ...(!startsStory(links[0]) && { continues: true }) };
  }

  private readLine(numbered: NumberedLine, isFirst: boolean): Link | undefined {
    const { problems, story } = this;
    const { line } = numbered;
    const words = wordsOf(numbered, problems);
    const link = LINKS.find((each) => each === words?.[0]);
    const fact = words && readFact(words.slice(link ? 1 : 0), line, problems);
    if (!fact) return link;
    const needsStory = link === 'also' || !startsStory(link);
    if ((startsStory(link) && !isFirst) || (needsStory && !story))
      problems.push({ line, cause: 'fact-link' });
    if (link !== 'and') this.place = placeAfter(link);
    const { place } = this;
    this.story = extend(story ?? { moments: [] }, link, place, fact);

    const isOpening = place === 'moment' && this.story.since && this.story.moments.length === 1;
    if ((place === 'final' || isOpening) && !isAboutState(fact))
      problems.push({ line, cause: 'fact-not-state', link: isOpening ? 'since' : 'finally' });
    else if (needsTrial(fact) && (fact.not || place === 'rule'))
      problems.push({ line, cause: 'fact-not-reversible', found: fact.is });
    return link;
  }
}

export function readConditions(
  fence: CodeBlock,
  prose: ProseReader,
  problems: LessonProblem[],
): Goal['conditions'] {
  const { before, items } = splitItems(fence);
  const stray = before[0] ?? items.find(({ under }) => under.length === 0);
  const facts = items.reduce((count, { under }) => count + under.length, 0);
  if (stray || facts === 0 || facts > MAX_FACTS) {
    problems.push({ line: stray?.line ?? fence.line - 1, cause: 'goal-shape' });
    return [];
  }
  const found = problems.length;
  const reader = new StoryReader(problems);
  const conditions = items.map(({ line, text, under }) => ({
    label: prose.inline(text, line),
    test: reader.readCondition(under),
  }));
  // Part of a goal would be won too easily.
  return problems.length > found ? [] : conditions;
}
