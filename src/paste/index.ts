export type { Arities } from './parsed-text.ts';
export type { Note, NoteKind } from './notes.ts';
export { acceptReply, applyMend, readAnyText } from './read.ts';
export type {
  Cause,
  Difference,
  Mend,
  PasteProblem,
  Readable,
  PasteReading,
  Unreadable,
} from './reading.ts';
