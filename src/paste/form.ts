import { splitSections } from '../lesson/fences.ts';
import { LINE_BREAK, PROMPT, strip } from '../transcript/lines.ts';
import { DIRECTIVE } from './article/pieces.ts';
import { firstWord, hasPlainPrompt } from './article/prompts.ts';
import type { Arities } from './parsed-text.ts';

const LESSON_FENCE = /^(?:redis setup|redis solution|predict|goal)$/i;

function actionLines(text: string): string[] {
  return text
    .split(LINE_BREAK)
    .map(strip)
    .filter((line) => line !== '' && !line.startsWith('#'));
}

/** Chinese posts number their lists `1>` as well, but no Latin word follows. */
function isOwnLine(line: string): boolean {
  const [prompt] = PROMPT.exec(line) ?? [];
  return prompt
    ? /^\s*[!-~]/.test(line.slice(prompt.length, prompt.length + 10))
    : DIRECTIVE.test(line);
}

/** Our own notation is told by its look, so that a mistake in it is reported and not reinterpreted. */
export function formOf(text: string, commands: Arities): 'lesson' | 'transcript' | 'article' {
  const sections = splitSections(text, []);
  const isLesson = sections.some((section) =>
    section.type === 'comment'
      ? /^multi-exec\s+lesson/i.test(section.text.trim())
      : section.type === 'code' &&
        (LESSON_FENCE.test(section.info) ||
          (/^redis(?: |$)/i.test(section.info) &&
            actionLines(section.text).some((line) => PROMPT.test(line) || DIRECTIVE.test(line)))),
  );
  if (isLesson) return 'lesson';
  const lines = actionLines(text);
  const [first = ''] = lines;
  if (isOwnLine(first) || (/^@\w+(?: \w+)?$/.test(first) && lines.some(isOwnLine)))
    return 'transcript';
  // The first command may be the one whose prompt is mistyped.
  const mistyped =
    commands.has(firstWord(first.replace(/^\d*\W{0,3}/, ''))) && !/[.。:：]$/.test(first);
  const own = lines.some(
    (line) => isOwnLine(line) && commands.has(firstWord(line.replace(PROMPT, ''))),
  );
  return mistyped && own && !lines.some((line) => hasPlainPrompt(line, commands))
    ? 'transcript'
    : 'article';
}
