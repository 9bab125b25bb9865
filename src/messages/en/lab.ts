import type { Fault } from '../../lab/definition.ts';
import type { ProgramFailure } from '../../lab/errors.ts';
import { MAX_CODE_LENGTH, type LabProblem } from '../../lab/scenario-problems.ts';
import { MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { Wording } from '../wording.ts';
import { refusalText } from './refusal.ts';

export const programFailures: Wording<ProgramFailure> = {
  syntax: ({ message }) => `This is not valid JavaScript: ${message}`,
  exception: ({ message }) => `The program threw an error: ${message}`,
  'unhandled-rejection': ({ message }) =>
    `A promise failed and nothing was waiting for it. Is an await missing? ${message}`,
  'forgotten-await': () =>
    'An await is missing. Without it, this call gives a promise and the program does not wait for the answer.',
  'forgotten-exec': () =>
    'Nothing is sent until exec() is called on the same chain: await redis.multi().set(…).exec().',
  'method-case': ({ found }) =>
    `In ioredis, commands are in lower case. Write ${found.toLowerCase()}, not ${found}.`,
  'wide-character': ({ found }) =>
    `JavaScript does not know the character ${found}. Use plain ASCII punctuation and quotes.`,
  'endless-loop': () => 'The program seems to loop for ever without waiting for Redis.',
  memory: () => 'The program used more memory than the lab allows.',
  import: () => 'Programs cannot import modules. redis and sleep are ready to use.',
  hung: () => 'The program stopped responding, probably in an endless loop, and was ended.',
  'check-waits': () => 'A check runs after the end, so it cannot sleep or wait for anything.',
  refused: ({ refusal }) => refusalText(refusal),
};

const FAULT_WORDS = { crash: 'one may die', expiry: 'keys may expire early' };

/** `setup` holds the commands as text. */
export function sizeText(clients: number, faults: readonly Fault[], setup: string[]): string {
  return [
    clients === 1 ? '1 client' : `${clients} clients`,
    ...(setup.length > 0 ? [`after ${setup.join('; ')}`] : []),
    ...faults.map((fault) => FAULT_WORDS[fault]),
  ].join(', ');
}

export const labProblems: Wording<LabProblem> = {
  'lab-clients': () => `The number of clients must be from 1 to ${MAX_CLIENTS}.`,
  'lab-order': () =>
    'An order lists the clients that move, as in "order: 1-2-1". "k2" kills client 2.',
  'lab-no-check': () => 'A scenario needs a "js check" fence that says what must hold at the end.',
  'lab-steps': () => 'A scenario has no steps or goal. Put its data in a "redis setup" fence.',
  'lab-too-long': () =>
    `A program can have at most ${MAX_CODE_LENGTH.toLocaleString('en')} characters.`,
  'lab-setting': ({ found }) =>
    `"${found}" is not a setting. Write "clients: 2" or "faults: crash, expiry".`,
  'lab-size-setting': ({ found }) =>
    `"${found}" is not a setting of a size. Write "clients: 3", "faults: crash" or "setup: SET stock 2".`,
  'lab-size-number': ({ count }) => `"size" must be a number from 1 to ${count}.`,
  'lab-fault': ({ found }) => `"${found}" is not a fault. Use "crash" or "expiry".`,
  'lab-fence': ({ found }) =>
    `"${found}" is not a kind of fence. Only a program or a solution takes a client's number, from 1 to ${MAX_CLIENTS}.`,
  'lab-repeated': ({ found }) => `A scenario has only one "${found}" fence.`,
  'lab-no-program': ({ client }) =>
    `Client ${client} has no program. Add a "js program" fence for all, or "js program ${client}".`,
};
