// The words of `goal` and `cases` fences, for the reader and for the editor.

import { MAX_CLIENTS } from '../transcript/transcript.ts';
import { EXEC_RESULTS, type Fact } from './conditions.ts';

export const LINKS = ['and', 'then', 'also', 'unless', 'finally', 'since', 'never'] as const;

export type Link = (typeof LINKS)[number];

/** Each kind of line in a case, with an example. */
export const CASE_LINES = {
  for: 'for name 1 2 10..99',
  given: 'given SET key value',
  call: 'call stock=item:7',
  expect: 'expect value key 1',
};

export type CaseLine = keyof typeof CASE_LINES;

const CLIENT = `[1-${MAX_CLIENTS}]`;
const INTEGER = /^-?\d{1,19}$/;

/** The fields that do not take just any text: their form, and how a message shows it. */
export const FORMS = new Map<string, readonly [RegExp, string]>([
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
    fresh: [['key'], ['client']],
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

/** A fact with its arguments, and without its options. */
export function formOf(name: string): string {
  const [required = []] = GRAMMAR.get(name) ?? [];
  return [name, ...required.map((field) => field.toUpperCase())].join(' ');
}

export function usageOf(name: string): string {
  const [, options = []] = GRAMMAR.get(name) ?? [];
  return [
    formOf(name),
    ...options.map((option) => `[${option}=${FORMS.get(option)?.[1] ?? '…'}]`),
  ].join(' ');
}
