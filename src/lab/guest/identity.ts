import { state } from './state.ts';

const UUID = 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx';

/** What sets a client apart from the others: its number and its random seed. */
export function installIdentity(client: number, seed: number): void {
  let counter = seed;
  Math.random = () => {
    state.output.usedClient = true;
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const digit = (): string => Math.floor(Math.random() * 16).toString(16);
  Object.assign(globalThis, { crypto: { randomUUID: (): string => UUID.replace(/x/g, digit) } });
  Object.defineProperty(globalThis, 'client', {
    get(): number {
      state.output.usedClient = true;
      return client;
    },
  });
}
