import type { Demand } from '../../../lab/index.ts';
import { programOf, type Scenario } from '../../../lab/scenario.ts';
import { MAX_CLIENTS } from '../../../transcript/transcript.ts';
import { samePrograms } from './work.ts';

/** A scenario that is its own solution has no failing order to find. */
export function startsSafe({ programs, solution }: Scenario): boolean {
  return samePrograms(programs, solution);
}

/** The numbers of clients for which every one has a program. */
export function clientChoices({ programs, clients }: Scenario): number[] {
  const choices: number[] = [];
  for (let count = 1; count <= MAX_CLIENTS && programOf(programs, count); count++) {
    if (count >= Math.min(clients, 2)) choices.push(count);
  }
  return choices;
}

/** The commands that the first program names, as a glance at its shape. */
export function commandsOf({ programs }: Scenario): string[] {
  const calls = (programs[0]?.text ?? '').matchAll(/(?:\bredis\.|\)\.|^ +\.)(\w+)\(/gm);
  return Array.from(calls, ([, name = '']) => name.toUpperCase()).filter((name) => name !== 'CALL');
}

/** The check's assertions that have a comment above them, which says them in words. */
export function demandsOf({ check }: Scenario): Demand[] {
  const demands: Demand[] = [];
  let comment: string[] = [];
  for (const [index, raw] of check.text.split('\n').entries()) {
    const text = raw.trim();
    if (text.startsWith('assert(') && comment.length > 0) {
      demands.push({ line: index + 1, label: comment.join(' ') });
    }
    if (text.startsWith('//')) comment.push(text.slice(2).trim());
    else comment = [];
  }
  return demands;
}
