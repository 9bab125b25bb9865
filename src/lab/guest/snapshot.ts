import { GUEST_FILE, PROGRAM_FILE } from './protocol.ts';
import { stringify } from './state.ts';

/** Gives a function for each of some variables, which throws until that one is initialised. */
export type Variables = () => readonly (() => unknown)[];

/** QuickJS tells where a function was written. A native one has no file. */
interface Located {
  readonly name: unknown;
  readonly fileName?: string;
  readonly lineNumber?: number;
  readonly columnNumber?: number;
}

const MAX_SCOPES = 200;
const MAX_VALUES = 2000;
const MAX_DEEP_VALUES = 20_000;
const NativeDate = Date;

/** Thrown at a value that keeps state where it cannot be read, and at too many values. */
export const UNREADABLE = Symbol('unreadable');

/** Every scope that the program has entered and a closure may hold, oldest first. */
const scopes: Variables[] = [];
/** For each of the program's functions, how many scopes there were when it was first seen. */
const scopesBefore = new WeakMap<object, number>();
const identities = new Map<unknown, number>();

/** Only a deep snapshot reads all of these. So that the others are quick, they skip most. */
export const builtIns = new Set<unknown>([
  globalThis,
  Math,
  JSON,
  Reflect,
  Object.getPrototypeOf(async () => {}),
  ...[Object, Function, Array, Map, Set, Date, RegExp, Error].map(({ prototype }) => prototype),
]);

export function enterScope(variables: Variables): void {
  if (scopes.length <= MAX_SCOPES) scopes.push(variables);
}

function identity(value: unknown): string {
  if (!identities.has(value)) identities.set(value, identities.size);
  return `#${identities.get(value)}`;
}

/**
 * Writes down values and all that can be reached from them, without running the program's code.
 * Objects are numbered as they are met, so equal texts mean the same contents and the same sharing.
 */
export class ProgramSnapshot {
  readonly objects: object[] = [];
  text = '';
  private readonly deep: boolean;
  private readonly numbers = new Map<object, number>();
  private room: number;
  private objectsRead = 0;
  private scopesRead = 0;
  private scopesHeld = 0;

  constructor(deep: boolean) {
    this.deep = deep;
    this.room = deep ? MAX_DEEP_VALUES : MAX_VALUES;
  }

  addVariables(variables: Variables): void {
    for (const read of variables()) {
      let value: unknown;
      try {
        value = read();
      } catch {
        this.text += '-,';
        continue;
      }
      this.add(value);
    }
  }

  addProperty(object: object, key: string | symbol): void {
    // Reading the property itself could run a getter.
    const found = Reflect.getOwnPropertyDescriptor(object, key);
    this.text += typeof key === 'string' ? stringify(key) : identity(key);
    if (!found) return;
    this.text += `=${+!found.writable}${+!found.enumerable}${+!found.configurable}`;
    if ('value' in found) return this.add(found.value);
    this.add(found.get);
    this.add(found.set);
  }

  add(value: unknown): void {
    if (this.room-- === 0) throw UNREADABLE;
    this.text += `${this.nameOf(value)},`;
  }

  /** Reads the objects met so far, and whatever they lead to. */
  follow(): void {
    for (;;) {
      const object = this.objects[this.objectsRead];
      const scope = this.scopesRead < this.scopesHeld ? scopes[this.scopesRead] : undefined;
      if (object) {
        this.objectsRead++;
        this.read(object);
      } else if (scope) {
        this.scopesRead++;
        this.addVariables(scope);
      } else return;
    }
  }

  private nameOf(value: unknown): string {
    switch (typeof value) {
      case 'string':
        return stringify(value);
      case 'symbol':
        return identity(value);
      case 'bigint':
        return `${value}n`;
      case 'object':
      case 'function':
        return value === null ? 'null' : `@${this.numberOf(value)}`;
      default:
        return Object.is(value, -0) ? '-0' : String(value);
    }
  }

  private numberOf(object: object): number {
    let number = this.numbers.get(object);
    if (number === undefined) this.numbers.set(object, (number = this.objects.push(object) - 1));
    return number;
  }

  private read(object: object): void {
    this.text += '{';
    const isBuiltIn = builtIns.has(object);
    if (isBuiltIn) this.text += identity(object);
    else if (typeof object === 'function') this.readFunction(object);
    else this.readContents(object);
    const isOwn = !isBuiltIn && (typeof object !== 'function' || scopesBefore.has(object));
    if (!isOwn && !this.deep) {
      for (const key of Object.keys(object)) this.addProperty(object, key);
      return;
    }
    const prototype = Reflect.getPrototypeOf(object);
    if (builtIns.has(prototype) && !this.deep) this.text += identity(prototype);
    else this.add(prototype);
    if (!Reflect.isExtensible(object)) this.text += '!';
    for (const key of Reflect.ownKeys(object)) this.addProperty(object, key);
  }

  private readFunction(func: Located): void {
    const { fileName } = func;
    this.text += identity(func);
    if (fileName === PROGRAM_FILE) {
      // Nothing shows which scopes a closure holds, but all were entered before it was made.
      const count = scopesBefore.get(func) ?? scopes.length;
      if (count > MAX_SCOPES) throw UNREADABLE;
      scopesBefore.set(func, count);
      this.scopesHeld = Math.max(this.scopesHeld, count);
      this.text += `:${func.lineNumber}:${func.columnNumber}`;
    } else if (fileName === undefined) {
      // A bound function hides its target and arguments.
      if (String(func.name).startsWith('bound ')) throw UNREADABLE;
    } else if (fileName !== GUEST_FILE) {
      // Made from a string, so its scopes have no hooks.
      throw UNREADABLE;
    }
  }

  /** What an object holds apart from its properties. */
  private readContents(object: object): void {
    if (object instanceof Map || object instanceof Set) {
      for (const entry of object.entries()) for (const value of entry) this.add(value);
    } else if (object instanceof NativeDate) this.add(object.getTime());
    else if (object instanceof RegExp) this.add(`${object.source}/${object.flags}`);
    else if (!holdsOnlyProperties(object)) throw UNREADABLE;
  }
}

/** False for a promise, an iterator, a weak map and the like, but true for their prototypes. */
function holdsOnlyProperties(object: object): boolean {
  if (Object.hasOwn(object, 'constructor') || Object.hasOwn(object, Symbol.toStringTag))
    return true;
  const tag = Object.prototype.toString.call(object);
  return tag === '[object Object]' || tag === '[object Array]' || tag === '[object Error]';
}
