import { navigate } from '../../platform/address/route.ts';
import type { Tape } from './scene.ts';

let handed: Tape | undefined;

/** Carries a run from another page into the sandbox, where undo leads back to what was there. */
export function openInSandbox({ start, actions, position, clients }: Tape): void {
  handed = { start, actions, position, clients };
  navigate('#/sandbox');
}

export function takeHandedRun(): Tape | undefined {
  const tape = handed;
  handed = undefined;
  return tape;
}
