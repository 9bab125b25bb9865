/** Safari ends the composition before it reports the key that ended it, but gives that key this code. */
const TAKEN_KEY_CODE = 229;

/** Whether the key chose, accepted or dropped a word in an input method, and so means nothing else. */
export function isForInputMethod({ isComposing, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === TAKEN_KEY_CODE;
}
