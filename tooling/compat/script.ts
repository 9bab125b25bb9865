import type { Identifier } from '@mdn/browser-compat-data';
import {
  parse,
  type AnyNode,
  type CallExpression,
  type MemberExpression,
  type NewExpression,
  type Options,
} from 'acorn';
import { full } from 'acorn-walk';
import { analyze } from 'eslint-scope';
import { data, isTooNew, part, partsOf } from './data.ts';

/** The last edition whose syntax and regular expressions all of the oldest browsers read. */
const SYNTAX = { ecmaVersion: 2023, sourceType: 'module', ranges: true } satisfies Options;

const OWNERS = [...partsOf(data.api), ...partsOf(data.javascript.builtins)];
const GLOBALS = new Map([...partsOf(data.api.Window), ...OWNERS]);
const GLOBAL_OBJECTS = new Set(['globalThis', 'window', 'self']);
const GIVE_ITERATORS = new Set(['keys', 'values', 'entries', 'matchAll']);

/** An object's type is not known here, so a member counts if no old interface has one of its name. */
const NEW_MEMBERS = (() => {
  const members = OWNERS.flatMap(([, owner]) => (isTooNew(owner) ? [] : partsOf(owner))).map(
    ([name, member]) => [name.replace(/_static$/, ''), member] as const,
  );
  const old = new Set(members.filter(([, member]) => !isTooNew(member)).map(([name]) => name));
  return new Set(members.map(([name]) => name).filter((name) => !old.has(name)));
})();

function textOf(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'Literal') return String(node.value);
  return node?.type === 'TemplateLiteral' && node.quasis.length === 1
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}

function nameOf(node: AnyNode): string | undefined {
  return node.type === 'Identifier' ? node.name : textOf(node);
}

function memberName(node: AnyNode): string | undefined {
  return node.type === 'MemberExpression' && !node.computed ? nameOf(node.property) : undefined;
}

function syntaxError(code: string): string | undefined {
  try {
    parse(code, SYNTAX);
    return undefined;
  } catch (error) {
    return String(error);
  }
}

/** The build does not rewrite a newer regular expression, but hands it to `RegExp` as text. */
function newInRegExp({ arguments: [pattern, flags] }: CallExpression | NewExpression): string[] {
  const source = textOf(pattern)?.replace(/\\[^]|[/\n\r\u2028\u2029]/g, (found) =>
    found.length > 1 ? found : '_',
  );
  const error = syntaxError(`/${source || '_'}/${textOf(flags) ?? ''}`);
  return error ? [error] : [];
}

/** JSX is built into calls such as `jsx('div', { popover: 'auto' })`. */
function newInElement({ arguments: [first, props] }: CallExpression): string[] {
  const tag = textOf(first) ?? '';
  const element = part(data.html.elements, tag);
  if (!element || props?.type !== 'ObjectExpression') return [];
  if (isTooNew(element)) return [`<${tag}>`];
  return props.properties.flatMap((prop) => {
    const name = (prop.type === 'Property' && nameOf(prop.key)?.toLowerCase()) || '';
    return isTooNew(part(element, name) ?? part(data.html.global_attributes, name))
      ? `<${tag} ${name}>`
      : [];
  });
}

/** `Object.groupBy`, or `navigator.gpu`, whose interface is `Navigator`. */
function memberOfGlobal(global: string, name: string): Identifier | undefined {
  if (GLOBAL_OBJECTS.has(global)) return GLOBALS.get(name);
  const owner = GLOBALS.get(global.replace(/^./, (first) => first.toUpperCase()));
  return part(owner, `${name}_static`) ?? part(owner, name);
}

function isIteratorHelper({ object }: MemberExpression, name: string): boolean {
  return (
    object.type === 'CallExpression' &&
    GIVE_ITERATORS.has(memberName(object.callee) ?? '') &&
    // `Object.keys(x)` gives an array.
    (object.arguments.length === 0 || memberName(object.callee) === 'matchAll') &&
    isTooNew(part(data.javascript.builtins?.Iterator, name))
  );
}

/** What a script uses that one of the oldest browsers lacks. Newer syntax throws. */
export function newInScript(code: string): string[] {
  const program = parse(code, SYNTAX);
  const globals = new Set<unknown>(
    analyze(program as never, SYNTAX).globalScope?.through.map(({ identifier }) => identifier),
  );
  const found: string[] = [];
  const members = new Set<string>();
  /** Names that the script gives to members of its own objects. */
  const own = new Set<string | undefined>();
  full(program, (node) => {
    if (node.type === 'Identifier' && globals.has(node) && isTooNew(GLOBALS.get(node.name)))
      found.push(node.name);
    if (
      node.type === 'Property' ||
      node.type === 'MethodDefinition' ||
      node.type === 'PropertyDefinition'
    )
      own.add(nameOf(node.key));
    if (node.type === 'AssignmentExpression') own.add(memberName(node.left));
    if (node.type === 'CallExpression') {
      found.push(...newInElement(node));
      members.add(memberName(node.callee) ?? '');
    }
    if (
      (node.type === 'CallExpression' || node.type === 'NewExpression') &&
      nameOf(node.callee) === 'RegExp'
    )
      found.push(...newInRegExp(node));
    if (node.type === 'MemberExpression') {
      const name = memberName(node) ?? '';
      const global = globals.has(node.object) && nameOf(node.object);
      if (global && isTooNew(memberOfGlobal(global, name))) found.push(`${global}.${name}`);
      if (isIteratorHelper(node, name)) found.push(`Iterator.${name}`);
    }
  });
  for (const name of members) if (NEW_MEMBERS.has(name) && !own.has(name)) found.push(`.${name}()`);
  return [...new Set(found)];
}
