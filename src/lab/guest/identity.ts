import { lackingMethod } from './lacking.ts';
import type { Chance } from './protocol.ts';
import { state } from './state.ts';

const UUID = 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx';

function chance(): Chance {
  return (state.output.chance ??= { unmarked: 0, drawn: [], actedOn: [], offered: [] });
}

function record<Value>(sites: number[], site: number, value: Value): Value {
  if (!sites.includes(site)) sites.push(site);
  return value;
}

/** These three hooks stand where source/draws.ts puts them. `site` names a draw in the source. */
export function drawn(site: number, value: unknown): unknown {
  chance().unmarked--;
  return record(chance().drawn, site, value);
}

export function actedOn(site: number, value: unknown): unknown {
  return record(chance().actedOn, site, value);
}

export function offered(site: number, value: unknown): unknown {
  return record(chance().offered, site, value);
}

/** What sets a client apart from the others: its number and its random seed. */
export function installIdentity(client: number, seed: number): void {
  let counter = seed;
  function next(): number {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
  function draw<Value>(value: Value): Value {
    state.output.usedClient = true;
    chance().unmarked++;
    return value;
  }
  Math.random = () => {
    state.output.usedRandom = true;
    return draw(next());
  };
  const digit = (): string => Math.floor(next() * 16).toString(16);
  const crypto = {
    randomUUID: (): string => draw(UUID.replace(/x/g, digit)),
    randomBytes: lackingMethod('crypto.randomBytes'),
    getRandomValues: lackingMethod('crypto.getRandomValues'),
    createHash: lackingMethod('crypto.createHash'),
  };
  Object.assign(globalThis, { crypto });
  Object.defineProperty(globalThis, 'client', {
    get(): number {
      state.output.usedClient = true;
      return client;
    },
  });
}
