import { toText, type Bytes } from '../engine/bytes.ts';
import { MAX_CLIENTS } from '../transcript/transcript.ts';
import { EXEC_RESULTS, type Fact } from './conditions.ts';
import type { LessonProblem } from './problems.ts';

const CLIENT = `[1-${MAX_CLIENTS}]`;
const INTEGER = /^-?\d{1,19}$/;

/** The fields that do not take just any text: their form, and how a message shows it. */
const FORMS = new Map<string, readonly [RegExp, string]>([
  ['client', [new RegExp(`^${CLIENT}$`), 'N']],
  ['add', [INTEGER, 'N']],
  ['times', [INTEGER, 'N']],
  ['number', [/^-?\d{1,19}(\.\d+)?$/, 'N']],
  ['expiry', [/^(yes|no)$/, 'yes|no']],
  ['touched', [/^(yes|no)$/, 'yes|no']],
  ['error', [/^allowed$/, 'allowed']],
  ['result', [new RegExp(`^(${EXEC_RESULTS.join('|')})$`), EXEC_RESULTS.join('|')]],
  ['by', [new RegExp(`^(${CLIENT}|expiry)$`), 'N|expiry']],
]);

/** Each fact's arguments, then its `name=value` options. */
export const GRAMMAR = new Map<string, readonly [string[], string[]]>(
  Object.entries({
    value: [['key', 'value'], []],
    missing: [['key'], []],
    above: [['key', 'number'], []],
    below: [['key', 'number'], []],
    expiring: [['key'], []],
    write: [['key'], ['client', 'from', 'to', 'add', 'times']],
    change: [['key'], ['client']],
    raise: [['key'], ['client']],
    lower: [['key'], ['client']],
    overwrite: [['key'], ['client']],
    delete: [['key'], ['client']],
    read: [['key'], ['client']],
    watch: [['key'], ['client']],
    claim: [['key'], ['client', 'expiry']],
    take: [['key'], ['client']],
    expire: [['key'], []],
    exec: [
      [],
      ['client', 'result', 'failed', 'unwritten', 'guarded', 'by', 'on', 'touched', 'answer'],
    ],
    script: [[], ['client', 'key', 'arg', 'error']],
    passes: [[], []],
    reply: [['value'], ['client']],
    error: [[], ['client']],
    open: [[], ['client']],
    discard: [[], ['client']],
    disconnect: [[], ['client']],
  } satisfies Record<Fact['is'], [string[], string[]]>),
);

export function usageOf(name: string): string {
  const [required = [], options = []] = GRAMMAR.get(name) ?? [];
  return [
    name,
    ...required.map((field) => field.toUpperCase()),
    ...options.map((option) => `[${option}=${FORMS.get(option)?.[1] ?? '…'}]`),
  ].join(' ');
}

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
