import { splitArguments } from '../../transcript/split.ts';
import { unescapeMarkdown } from '../markdown-text.ts';
import type { NoteCollector } from '../notes.ts';
import type { Arities } from '../parsed-text.ts';
import { isOneCase, readsAsSentence } from './bare.ts';
import type { ArticleLine } from './lines.ts';
import { DIRECTIVE, type CommandPiece, type Piece } from './pieces.ts';
import { firstWord, readPrompt } from './prompts.ts';
import { isErrorLine, isRawValue, readReplyLine } from './replies.ts';
import { readTyped } from './typed.ts';

interface Part {
  readonly text: string;
  /** From a code span, which no web page has tampered with. */
  readonly exact: boolean;
}

/** A cell's code spans and other text, divided at `<br>` and at the arrow before a reply. */
function partsOf(cell: string, divider: RegExp): Part[] {
  const parts: Part[] = [];
  const tokens = cell.split(/(`+)/);
  const addText = (text: string): void => {
    for (const part of text.split(divider)) {
      if (part.trim() !== '')
        parts.push({
          text: unescapeMarkdown(part.trim().replace(/^\*\*(.*)\*\*$/, '$1')),
          exact: false,
        });
    }
  };
  let text = '';
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    if (at % 2 === 0 || tokens[at - 1]?.endsWith('\\')) {
      text += token;
      continue;
    }
    addText(text);
    text = '';
    let code = '';
    while (++at < tokens.length && tokens[at] !== token) code += tokens[at];
    parts.push({ text: code.trim(), exact: true });
  }
  addText(text);
  return parts;
}

class TableReader {
  readonly pieces: Piece[] = [];
  private readonly latest = new Map<string, CommandPiece>();
  private readonly commands: Arities;
  private readonly notes: NoteCollector;

  constructor(commands: Arities, notes: NoteCollector) {
    this.commands = commands;
    this.notes = notes;
  }

  readCell(cell: string, speaker: string, line: number): void {
    // Everything after an arrow is the reply, however much a script made it look like a command.
    const arrowed = /^(?:`.*` )?→ (?:`|.*\\\|)/s.test(cell.trim());
    const whole = arrowed || DIRECTIVE.test(cell.trim());
    const parts = partsOf(cell, whole ? /<br ?\/?>|^\s*→ / : /<br ?\/?>|→/);
    for (const [at, part] of parts.entries()) {
      const answered = arrowed || isErrorLine(parts[at + 1]?.text ?? '');
      if (arrowed && (at > 0 || !cell.trim().startsWith('`')))
        this.addReply(speaker, line, part.text);
      else this.readPart(part, answered, speaker, line);
    }
  }

  private readPart({ text, exact }: Part, answered: boolean, speaker: string, line: number): void {
    const prompt = exact && answered ? undefined : readPrompt(text, this.commands);
    const written = prompt?.rest ?? text;
    const typed = readTyped(written, this.commands);
    const known = this.commands.has(firstWord(written));
    const reply = answered ? undefined : readReplyLine(text)?.text;
    // A blocked command has no reply beside it to show that it came from our own export.
    const verbatim =
      exact && (answered || /^b[lrz]/i.test(written)) ? splitArguments(written) : undefined;
    const argv = verbatim ?? typed.argv;
    if (DIRECTIVE.test(text) && !answered) {
      this.pieces.push({ kind: 'directive', line, text });
    } else if (
      argv?.length &&
      (answered ||
        prompt ||
        (known && (exact || (isOneCase(argv[0] ?? '') && !readsAsSentence(typed)))))
    ) {
      const command: CommandPiece = {
        kind: 'command',
        line,
        argv,
        speaker,
        tabled: true,
        text: verbatim ? written : typed.text,
      };
      this.pieces.push(command);
      this.latest.set(speaker, command);
      if (!verbatim && typed.comment) this.notes.add('comment', line);
      if (!verbatim && typed.reply) this.addReply(speaker, line, typed.reply);
    } else if (this.latest.has(speaker) && (reply !== undefined || isRawValue(text))) {
      this.addReply(speaker, line, reply ?? text);
    } else if (written !== '') {
      if (known) this.notes.add('not-run', line);
      this.pieces.push({ kind: 'prose', line, text });
    }
  }

  private addReply(speaker: string, line: number, text: string): void {
    const command = this.latest.get(speaker);
    if (!command) return;
    const { claim } = command;
    command.claim = claim ? { ...claim, text: `${claim.text}\n${text}` } : { line, text };
  }
}

/** Reads the lines of one table. If it holds no commands, it is prose. */
export function readTable(
  lines: readonly ArticleLine[],
  commands: Arities,
  notes: NoteCollector,
): Piece[] {
  const reader = new TableReader(commands, notes);
  for (const { number: line, row } of lines) {
    const cells = row?.cells ?? [];
    // Remarks narrate their row, so they go before its commands.
    for (const { text, speaker } of cells) {
      if (!speaker && /\p{L}{2}/u.test(text)) reader.pieces.push({ kind: 'prose', line, text });
    }
    for (const { text, speaker } of cells) if (speaker) reader.readCell(text, speaker, line);
  }
  if (reader.pieces.every(({ kind }) => kind === 'prose')) {
    return lines.map(({ number, text, fence }) => ({ kind: 'prose', line: number, text, fence }));
  }
  notes.add('table', lines[0]?.number ?? 1);
  return reader.pieces;
}
