import { REDACTED, type Hide } from './words.ts';

/** Far more than any article has. Each costs a pass over the text. */
const MAX_REPEATED = 50;

/** A plain word or number may well mean something else where it comes again. */
function isUnmistakable(password: string): boolean {
  return /^[!-~]{6,200}$/.test(password) && /[a-z]/i.test(password) && /\d/.test(password);
}

/** Remembers the passwords that it hides, so that they can go wherever else they stand. */
export class FoundPasswords {
  private readonly repeatable = new Set<string>();

  readonly hide: Hide = (password) => {
    if (this.repeatable.size < MAX_REPEATED && isUnmistakable(password))
      this.repeatable.add(password);
    return REDACTED;
  };

  removeFrom(text: string): string {
    return [...this.repeatable].reduce(
      (rest, password) => rest.replaceAll(password, REDACTED),
      text,
    );
  }
}
