import type { ClientId } from '../../engine/action.ts';
import { MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { NoteCollector } from '../notes.ts';
import type { CommandPiece, Piece, TextPiece } from './pieces.ts';
import { HEADING } from './prose.ts';
import { ANOTHER, namingIn, type ClientNaming } from './speakers.ts';

type PlacedNaming = ClientNaming & { readonly line: number };

function nameOf({ argv }: CommandPiece): string {
  return argv[0]?.toLowerCase() ?? '';
}

/** Works out which client types each command of an article. */
export class ClientAssigner {
  private current: ClientId = 1;
  private previous: ClientId | undefined;
  private readonly named = new Map<string, ClientId>();
  private readonly spoken = new Set<ClientId>();
  private readonly inMulti = new Set<ClientId>();
  private readonly watching = new Set<ClientId>();
  private readonly selected = new Map<ClientId, string>();
  private readonly notes: NoteCollector;
  private readonly aborted = new Set<CommandPiece>();
  /** One comment may only talk about a client. Comments that name several say who types. */
  private readonly commentsName: boolean;

  constructor(pieces: readonly Piece[], notes: NoteCollector) {
    this.notes = notes;
    const commands = pieces.filter((piece) => piece.kind === 'command');
    this.commentsName = new Set(commands.flatMap(({ subject }) => subject ?? [])).size > 1;
    let multi: CommandPiece | undefined;
    for (const command of commands) {
      const name = nameOf(command);
      if (multi && name === 'exec' && command.claim?.text === '(nil)') this.aborted.add(multi);
      if (name === 'multi') multi = command;
      else if (name === 'exec' || name === 'discard') multi = undefined;
    }
  }

  /** Undefined when the text has used up the clients. `before` is the text since the last command. */
  clientOf(command: CommandPiece, before: readonly TextPiece[]): ClientId | undefined {
    const name = nameOf(command);
    const client = command.speaker
      ? this.byName(command.speaker)
      : this.infer(command, name, before);
    if (client === undefined) return undefined;
    if (!command.alone && client !== this.current)
      [this.previous, this.current] = [this.current, client];
    this.spoken.add(client);
    if (name === 'multi') this.inMulti.add(client);
    if (name === 'watch') this.watching.add(client);
    if (name === 'unwatch') this.watching.delete(client);
    if (command.alone || command.quits || ['exec', 'discard', 'reset'].includes(name)) {
      this.inMulti.delete(client);
      this.watching.delete(client);
    }
    return client;
  }

  /** The database that this client's prompt shows, if only another's SELECT of it is in the text. */
  unshownSelect(client: ClientId, command: CommandPiece): string | undefined {
    const { db, argv, line } = command;
    const unshown = db && !this.selected.has(client) && [...this.selected.values()].includes(db);
    if (unshown) this.notes.add('selected', line);
    const now = nameOf(command) === 'select' ? argv[1] : unshown && db;
    if (now) this.selected.set(client, now);
    return unshown ? db : undefined;
  }

  private byName(speaker: string): ClientId | undefined {
    if (speaker === ANOTHER) return this.spoken.size === 0 ? 1 : this.another();
    const taken = new Set(this.named.values());
    const free = Array.from({ length: MAX_CLIENTS }, (_, at) => at + 1).filter(
      (id) => !taken.has(id),
    );
    const client = this.named.get(speaker) ?? free.find((id) => id === Number(speaker)) ?? free[0];
    if (client) this.named.set(speaker, client);
    return client;
  }

  private another(): ClientId {
    return this.previous ?? (this.current === 1 ? 2 : 1);
  }

  private namingOf(
    { subject, line, claim }: CommandPiece,
    before: readonly TextPiece[],
  ): PlacedNaming | undefined {
    if (subject && this.commentsName)
      return { speakers: [subject], contested: false, directs: true, line };
    const naming = lastNaming(before);
    return naming?.isRole && !claim && this.inMulti.has(this.current) ? undefined : naming;
  }

  private infer(
    command: CommandPiece,
    name: string,
    before: readonly TextPiece[],
  ): ClientId | undefined {
    const naming = this.namingOf(command, before);
    const opens = name === 'watch' || name === 'multi' || this.spoken.size === 0;
    // "1 watches the key and then 2 changes it" introduces a story that starts with 1.
    const speaker = naming?.speakers.at(opens ? 0 : -1);
    const mere = speaker === ANOTHER && opens && !naming?.directs;
    const told = speaker && !mere ? this.byName(speaker) : this.current;
    if (told === undefined) return undefined;
    if (command.alone)
      return this.inMulti.has(told) || this.watching.has(told) ? this.another() : told;

    const claim = command.claim?.text ?? '';
    const ends = (name === 'exec' || name === 'discard') && !/without MULTI/.test(claim);
    const queues = command.inTransaction || /^"?QUEUED/.test(claim);
    const [only, second] = this.inMulti;
    if ((ends || queues) && only && !second && only !== told && !naming?.isLabel) {
      this.notes.add('client-in-transaction', command.line, String(only));
      return only;
    }
    // Only a client that watches can have its EXEC answered with nil.
    const [watcher, rival] = this.watching;
    const isWatchers = watcher && !rival && watcher !== told && !this.inMulti.has(watcher);
    if (isWatchers && this.aborted.has(command) && before.length > 0 && !naming?.isLabel) {
      this.notes.add('client-guessed', command.line, String(watcher));
      return watcher;
    }
    if (naming && !mere && (naming.contested || told !== this.current)) {
      this.notes.add(
        naming.contested || !naming.directs ? 'client-guessed' : 'client',
        naming.line,
        String(told),
      );
    }
    return told;
  }
}

/** Talk about a client gives way to a later hand-over, and ends with its section. */
function lastNaming(before: readonly TextPiece[]): PlacedNaming | undefined {
  let last: PlacedNaming | undefined;
  for (const [at, { kind, text, line }] of before.entries()) {
    const naming = kind === 'prose' ? namingIn(text) : undefined;
    const near = at >= before.length - 2;
    if (naming && (naming.directs || (near && !last?.isLabel))) last = { ...naming, line };
    else if (HEADING.test(text) && !last?.isLabel) last = undefined;
  }
  return last;
}
