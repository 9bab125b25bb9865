import { toText, type Bytes } from '../engine/bytes.ts';
import { opensCurlyQuote, tidy } from '../transcript/lines.ts';
import { isAboutState, type CaseTest, type Choice, type Fact } from './conditions.ts';
import { CASE_LINES } from './grammar.ts';
import { splitItems, wordsOf, type ListItem } from './items.ts';
import type { Case, CodeBlock } from './lesson.ts';
import { MAX_CASE_LINES, MAX_VARIANTS } from './limits.ts';
import type { LessonProblem } from './problems.ts';
import type { ProseReader } from './prose.ts';
import { readFact } from './read-fact.ts';
import { countVariants, fillWord, VARIABLE } from './variants.ts';

const USAGES = new Map(Object.entries(CASE_LINES));

/** Besides facts about state. The others are about clients and transactions, and a case has one call. */
const EXPECTABLE = ['write', 'change', 'raise', 'lower', 'delete', 'reply', 'error'];

function readChoice(word: Bytes): Choice | undefined {
  if (!/^-?\d+\.\.-?\d+$/.test(word)) return word;
  const [least = 0, most = 0] = word.split('..').map(Number);
  return least <= most && Math.max(-least, most) < 1e9 ? { least, most } : undefined;
}

function readSwap(word: Bytes): readonly [Bytes, Bytes] | undefined {
  const at = word.indexOf('=');
  return at > 0 ? [word.slice(0, at), word.slice(at + 1)] : undefined;
}

function isWhole<Item>(list: (Item | undefined)[]): list is Item[] {
  return !list.includes(undefined);
}

function readCase({ line: first, under }: ListItem, problems: LessonProblem[]): CaseTest {
  const variables: CaseTest['variables'][number][] = [];
  const given: Bytes[][] = [];
  const swaps: CaseTest['swaps'][number][] = [];
  const expected: Fact[] = [];

  /** The word with each variable at each of its values in turn. A range has the form of its end. */
  const meanings = (word: Bytes): Bytes[] => {
    const most = Math.max(1, ...variables.map(({ choices }) => choices.length));
    return Array.from({ length: most }, (_, turn) => {
      const values = variables.map(({ name, choices }): [string, Bytes] => {
        const choice = choices[turn % choices.length] ?? '';
        return [name, typeof choice === 'string' ? choice : String(choice.least)];
      });
      return fillWord(word, new Map(values));
    });
  };

  const add = (kind: string, words: Bytes[], line: number): boolean => {
    if (kind === 'given') given.push(words);
    if (kind === 'call') {
      const read = words.map(readSwap);
      if (!isWhole(read)) return false;
      swaps.push(...read);
    }
    if (kind === 'for') {
      const [name = '', ...values] = words;
      const choices = values.slice(0, MAX_VARIANTS + 1).map(readChoice);
      const isNew = /^[a-z]+$/.test(name) && variables.every((other) => other.name !== name);
      if (!isNew || choices.length === 0 || !isWhole(choices)) return false;
      variables.push({ name, choices });
    }
    const fact = kind === 'expect' && readFact(words, line, problems, meanings);
    if (!fact) return true;
    if (fact.client === undefined && (isAboutState(fact) || EXPECTABLE.includes(fact.is)))
      expected.push(fact);
    else problems.push({ line, cause: 'case-fact', known: EXPECTABLE.join(', ') });
    return true;
  };

  const found = problems.length;
  for (const numbered of under) {
    const { line } = numbered;
    const [kind, ...words] = wordsOf(numbered, problems) ?? [];
    if (kind === undefined) continue;
    const usage = USAGES.get(kind);
    const unknown = [...words.join(' ').matchAll(VARIABLE)].find(([, name]) =>
      variables.every((variable) => variable.name !== name),
    );
    if (!usage) problems.push({ line, cause: 'case-line', found: toText(kind.slice(0, 40)) });
    else if (opensCurlyQuote(tidy(numbered.text))) problems.push({ line, cause: 'curly-quote' });
    else if (unknown)
      problems.push({ line, cause: 'case-variable', found: unknown[0].slice(0, 40) });
    else if (words.length === 0 || !add(kind, words, line))
      problems.push({ line, cause: 'case-usage', usage });
  }
  if (expected.length === 0 && problems.length === found)
    problems.push({ line: first, cause: 'cases-shape' });
  return { variables, given, swaps, expected };
}

/** Gives none if any is wrong, since a script would pass the rest too easily. */
export function readCases(fence: CodeBlock, prose: ProseReader, problems: LessonProblem[]): Case[] {
  const { before, items } = splitItems(fence);
  const lines = items.reduce((count, { under }) => count + 1 + under.length, 0);
  if (before.length > 0 || lines === 0 || lines > MAX_CASE_LINES) {
    problems.push({ line: before[0]?.line ?? fence.line - 1, cause: 'cases-shape' });
    return [];
  }
  const found = problems.length;
  const cases = items.map((item) => ({
    line: item.line,
    label: prose.inline(item.text, item.line),
    test: readCase(item, problems),
  }));
  if (cases.reduce((count, { test }) => count + countVariants(test), 0) > MAX_VARIANTS)
    problems.push({ line: fence.line - 1, cause: 'too-many-cases' });
  return problems.length > found ? [] : cases;
}
