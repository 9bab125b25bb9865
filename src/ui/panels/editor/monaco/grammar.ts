import type { languages } from 'monaco-editor/editor';
import { LINKS } from '../../../../lesson/grammar.ts';

/** A fence's state carries its marker, as `$S2`, so that a shorter fence inside does not end it. */
const CLOSE: languages.IMonarchLanguageRule = [
  /^ {0,3}(`{3,}|~{3,})\s*$/,
  { cases: { '$1~$S2.*': { token: 'fence', next: '@pop' }, '@default': '' } },
];

function opening(info: string, state: string): languages.IMonarchLanguageRule {
  return [
    new RegExp(`^( {0,3})(\`{3,}|~{3,})(\\s*${info})$`),
    ['', 'fence', { token: 'keyword', next: `@${state}.$2` }],
  ];
}

export const LESSON_GRAMMAR: languages.IMonarchLanguage = {
  ignoreCase: true,
  tokenizer: {
    root: [
      opening('redis(?:\\s[^`]*)?', 'transcript'),
      opening('predict\\s*', 'predict'),
      opening('(?:goal|cases)\\s*', 'goal'),
      opening('hint\\s*', 'hint'),
      opening('[^`]*', 'other'),
      [/^ {0,3}<!--/, 'comment', '@comment'],
      [/^ {0,3}#{1,6}\s.*/, 'strong'],
      [/^ {0,3}-{3,}\s*$/, 'fence'],
      { include: '@inline' },
    ],
    inline: [
      [/\\./, ''],
      [/`[^`]+`/, 'code'],
      [/\*\*[^*]+\*\*/, 'strong'],
    ],
    comment: [
      [/-->/, 'comment', '@pop'],
      [/[^-]+|-/, 'comment'],
    ],
    transcript: [
      CLOSE,
      [/^\s*#.*/, 'comment'],
      [/^\s*[@]\w+/, 'keyword'],
      [/^\s*([1-6])\s*[>＞]\s*[^\s"']*/, { token: 'client$1' }],
      [/^\s*([1-6])\s*[<＜]/, { token: 'client$1' }],
      [/^\s*(?:\d+\) +)*\(error\).*/, 'failure'],
      [/^.+/, 'reply'],
      [/"(?:[^"\\]|\\.)*"?|'(?:\\'|[^'])*'?/, 'string'],
      [/-?\d+(?:\.\d+)?(?!\S)/, 'number'],
      [/[^\s"']+/, ''],
    ],
    predict: [CLOSE, [/^-\s/, 'keyword'], [/^\s*>.*/, 'comment'], { include: '@inline' }],
    goal: [
      CLOSE,
      [/^-\s/, 'keyword'],
      [/^\s+(?:for|given|call)\b/, 'keyword'],
      [new RegExp(`^\\s+(?:(?:${LINKS.join('|')}|expect)\\s+)?(?:not\\s+)?\\w+`), 'keyword'],
      [/\$[a-z]+/, 'number'],
      [/\s\w+=/, 'reply'],
      { include: '@inline' },
    ],
    hint: [CLOSE, { include: '@inline' }],
    other: [CLOSE, [/.+/, 'reply']],
  },
};
