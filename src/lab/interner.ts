/** Gives equal texts equal numbers, so that a state's key stays short whatever the data. */
export class Interner {
  /** The length of all the texts held. */
  size = 0;
  private readonly numbers = new Map<string, number>();

  of(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      number = this.numbers.size;
      this.numbers.set(text, number);
      this.size += text.length;
    }
    return number;
  }
}
