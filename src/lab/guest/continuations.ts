/**
 * Code that has yet to go on: a call of an async function, or the handlers given to `then`. Where
 * it stands is state that no variable shows, so it gets a new number whenever it moves.
 */
export interface Continuation {
  position: number;
}

const open = new Set<Continuation>();
let lastPosition = 0;

export function openContinuation(): Continuation {
  const continuation = { position: ++lastPosition };
  open.add(continuation);
  return continuation;
}

/** Passes `value` through, so that it can stand around an `await`. */
export function advance<Value>(continuation: Continuation, value?: Value): Value | undefined {
  continuation.position = ++lastPosition;
  return value;
}

export function closeContinuation(continuation: Continuation): void {
  open.delete(continuation);
}

/** The same at two moments only if no other continuation has moved or stayed open in between. */
export function positionsBeside(own: Continuation): string {
  let text = '';
  for (const other of open) if (other !== own) text += `${other.position},`;
  return text;
}
