import { lineAt, lineBefore, parseProgram, type Parsed } from './parse.ts';

/** What the lab needs to know of a scenario's check before running it. */
export class CheckOutline {
  /** Logs tell states apart, so they are kept only for a check that names them. */
  readonly readsWrites: boolean;
  readonly readsAtEnd: boolean;
  private readonly lines: readonly string[];
  /** The `//` comments that have a line to themselves, by line. */
  private readonly comments = new Map<number, string>();

  constructor(source: string) {
    const parsed = tryParsing(source);
    const names = parsed ? propertiesNamed(parsed) : new Set();
    this.readsWrites = names.has('writes') || names.has('added');
    this.readsAtEnd = names.has('atEnd');
    this.lines = source.split('\n');
    for (const { type, start, value } of parsed?.comments ?? []) {
      if (type !== 'Line' || lineBefore(source, start).trim() !== '') continue;
      this.comments.set(lineAt(source, start), value.trim());
    }
  }

  /** The comment above an assertion, or else its own line. */
  labelAt(line: number): string {
    const above: (string | undefined)[] = [];
    for (let at = line - 1; this.comments.has(at); at--) above.unshift(this.comments.get(at));
    return above.join(' ') || (this.lines[line - 1]?.trim() ?? '');
  }
}

/** A check that does not parse says so when it is run. */
function tryParsing(source: string): Parsed | undefined {
  try {
    return parseProgram(source);
  } catch {
    return undefined;
  }
}

/** Every name and string, since any of them may end up as the key of a property. */
function propertiesNamed({ tokens }: Parsed): Set<unknown> {
  return new Set(tokens.map((token) => ('value' in token ? token.value : undefined)));
}
