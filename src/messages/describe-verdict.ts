import type { Language } from '../language.ts';
import { plainText } from '../lesson/plain-text.ts';
import type { Shortfall, CaseResult } from '../lesson/verdict.ts';
import { verdictWords as en } from './en/verdict.ts';
import { code, phrase, typed, type Phrase, type VerdictWords } from './verdict-words.ts';
import { say } from './wording.ts';
import { verdictWords as zhCN } from './zh-CN/verdict.ts';

const WORDS: Record<Language, VerdictWords> = { en, 'zh-CN': zhCN };

interface Row {
  readonly name: string;
  readonly content: Phrase;
}

export interface Explanation {
  readonly summary: Phrase;
  /** The case that a script was tried on. */
  readonly rows: readonly Row[];
  readonly advice?: string | undefined;
}

function trialRows({ given, call, reply }: CaseResult, words: VerdictWords): Row[] {
  const commands = given.flatMap(
    (argv, index) => phrase`${index > 0 ? '\n' : ''}${typed(...argv)}`,
  );
  return [
    { name: words.rows.given, content: given.length > 0 ? commands : [words.emptyServer] },
    { name: words.rows.call, content: code(`EVAL "…" ${plainText(typed(...call))}`) },
    ...(reply === undefined ? [] : [{ name: words.rows.reply, content: code(reply) }]),
  ];
}

export function explainShortfall(why: Shortfall, language: Language): Explanation {
  const words = WORDS[language];
  const { step, trial } = why;
  const placed = (sentence: Phrase): Phrase =>
    step === undefined ? sentence : words.atStep(step, sentence);
  if (why.kind === 'unsure') {
    const summary = words.notSure(say(words.doubts, why.doubt));
    const rows = trial
      ? [{ name: words.rows.case, content: trial.label }, ...trialRows(trial, words)]
      : [];
    return { summary, rows };
  }
  const found = say(words.found, why.found);
  const wanted =
    why.wanted && why.found.cause !== 'wrong-client' ? words.wanted(why.wanted) : undefined;
  if (!trial) {
    const summary = placed(wanted ? words.expected(found, wanted) : found);
    return { summary, rows: [], advice: words.advice[why.kind] };
  }
  const rows = [
    ...trialRows(trial, words),
    ...(why.found.cause === 'replied' ? [] : [{ name: words.rows.found, content: found }]),
    ...(wanted ? [{ name: words.rows.wanted, content: wanted }] : []),
  ];
  return { summary: words.failsCase(trial.label), rows, advice: words.mendScript };
}

/** The same as plain text. A failed case takes several lines. */
export function describeShortfall(why: Shortfall, language: Language): string {
  const { summary, rows } = explainShortfall(why, language);
  const lines = rows.map(
    ({ name, content }) => `${name}: ${plainText(content).replaceAll('\n', '; ')}`,
  );
  return [plainText(summary), ...lines].join('\n');
}
