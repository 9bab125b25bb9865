import { toText, type Bytes } from '../engine/bytes.ts';
import type { Fact } from './conditions.ts';
import { FORMS, GRAMMAR, usageOf } from './grammar.ts';
import type { LessonProblem } from './problems.ts';

/** `meanings` gives all that a word may stand for, where it holds a case's variable. */
export function readFact(
  written: readonly Bytes[],
  line: number,
  problems: LessonProblem[],
  meanings = (word: Bytes): Bytes[] => [word],
): Fact | undefined {
  const words = [...written];
  const fields = new Map<string, unknown>();
  if (words[0] === 'not') fields.set(words.shift() ?? '', true);
  const name = words.shift() ?? '';
  const grammar = GRAMMAR.get(name);
  if (!grammar) {
    const known = [...GRAMMAR.keys()].join(', ');
    problems.push({ line, cause: 'unknown-fact', found: toText(name.slice(0, 40)), known });
    return undefined;
  }
  const [required, options] = grammar;
  let valid = words.length >= required.length;
  const set = (field: string, value: Bytes): void => {
    const form = FORMS.get(field)?.[0];
    valid &&= !fields.has(field) && (!form || meanings(value).every((each) => form.test(each)));
    fields.set(field, field === 'client' ? Number(value) : value);
  };
  for (const field of required) set(field, words.shift() ?? '');
  for (const word of words) {
    const [, option = '', value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    valid &&= options.includes(option);
    set(option, value);
  }
  if (valid) return { is: name, ...Object.fromEntries(fields) } as Fact;
  problems.push({ line, cause: 'fact-usage', usage: usageOf(name) });
  return undefined;
}
