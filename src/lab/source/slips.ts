// Mistakes that JavaScript accepts in silence, and that the text alone shows.

import type { AnyNode } from 'acorn';
import type { ProgramFailure } from '../errors.ts';
import { isChain } from './commands.ts';
import { functionNamed } from './functions.ts';
import { isFunction, isTestedLoop, type TestedLoop } from './polling-loops.ts';
import type { Scopes } from './scopes.ts';
import { propertyName, type Mark, type SyntaxTree } from './syntax-tree.ts';

const NOT_METHODS = new Set(['length', 'status', 'options']);
const OF_FUNCTIONS = new Set(['call', 'apply', 'bind', 'name', 'length']);

/** A call that is never made, as in `await chain.exec`, or cannot be, or a chain that is never sent. */
export function findUncalled(tree: SyntaxTree, scopes: Scopes): ProgramFailure | undefined {
  for (const node of tree.nodes) {
    const parent = tree.parentOf(node);
    if (!parent) continue;
    const found = uncalledName(node, parent, tree, scopes);
    if (found) {
      const line = tree.lineOf(node.type === 'MemberExpression' ? node.property : node);
      return { cause: 'not-called', found, line };
    }
    const method = methodOfClient(node, scopes);
    if (method) return { cause: 'not-connection', found: method, line: tree.lineOf(node) };
    if (parent.type === 'ExpressionStatement' && queuedWithoutExec(node, scopes) > 0) {
      return { cause: 'forgotten-exec', line: tree.lineOf(node) };
    }
  }
  return undefined;
}

/** Many tutorials name the connection `client`, which is a number here. */
function methodOfClient(node: AnyNode, scopes: Scopes): string | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  if (scopes.globalName(node.callee.object) !== 'client') return undefined;
  const name = propertyName(node.callee);
  return name && !(name in Number.prototype) ? name : undefined;
}

function uncalledName(
  node: AnyNode,
  parent: AnyNode,
  tree: SyntaxTree,
  scopes: Scopes,
): string | undefined {
  const idle = parent.type === 'AwaitExpression' || parent.type === 'ExpressionStatement';
  if (node.type === 'Identifier') {
    const goesNowhere = [parent, tree.parentOf(parent)].some(
      (each) => each?.type === 'ExpressionStatement',
    );
    return idle && goesNowhere && functionNamed(node, scopes) ? node.name : undefined;
  }
  const name = propertyName(node);
  if (node.type !== 'MemberExpression' || !name || NOT_METHODS.has(name)) return undefined;
  const chained = isChain(node.object);
  if (!chained && scopes.globalName(node.object) !== 'redis') {
    return idle && name === 'exec' ? name : undefined;
  }
  const continued =
    parent.type === 'MemberExpression' && !OF_FUNCTIONS.has(propertyName(parent) ?? 'call');
  const taken = parent.type === 'VariableDeclarator' || parent.type === 'ReturnStatement';
  const opensOrEnds = chained ? name === 'exec' : name === 'multi' || name === 'pipeline';
  return idle || (opensOrEnds && (continued || taken)) ? name : undefined;
}

/** How many calls follow a bare `redis.multi()` or `pipeline()`. Negative for all else. */
function queuedWithoutExec(node: AnyNode, scopes: Scopes): number {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return -Infinity;
  const { object } = node.callee;
  if (scopes.globalName(object))
    return isChain(node) && node.arguments.length === 0 ? 0 : -Infinity;
  const sends = propertyName(node.callee)?.startsWith('exec') ?? true;
  return sends ? -Infinity : queuedWithoutExec(object, scopes) + 1;
}

/** The awaited method calls whose result is tested. The guest then sees whether it is only a chain. */
export function markTestedReplies(tree: SyntaxTree, scopes: Scopes): Mark[] {
  if (!tree.nodes.some(isChain)) return [];
  return tree.nodes.flatMap((node): Mark[] => {
    if (node.type !== 'AwaitExpression' || node.argument.type !== 'CallExpression') return [];
    const method = propertyName(node.argument.callee);
    if (!method || method === 'multi' || method === 'pipeline') return [];
    const parent = tree.parentOf(node);
    const reads = parent?.type === 'VariableDeclarator' ? scopes.readsOf(parent.id) : undefined;
    const tested = (reads ?? [node]).some((use) => isTested(use, tree));
    return tested ? [{ node, hook: 'tested', args: [tree.lineOf(node)] }] : [];
  });
}

function isTested(node: AnyNode, tree: SyntaxTree): boolean {
  const parent = tree.parentOf(node);
  if (!parent) return false;
  if (parent.type === 'ParenthesizedExpression') return isTested(parent, tree);
  if (parent.type === 'UnaryExpression') return parent.operator === '!';
  if (parent.type === 'BinaryExpression') return /^[!=]=/.test(parent.operator);
  if (parent.type === 'LogicalExpression') return parent.left === node || isTested(parent, tree);
  return 'test' in parent && parent.test === node;
}

/** The loops such as `while (true)` that nothing in them leaves. */
export function markExitless(tree: SyntaxTree): Mark[] {
  return tree.nodes
    .filter(isTestedLoop)
    .filter(({ test }) => !test || (test.type === 'Literal' && Boolean(test.value)))
    .filter((loop) => !tree.nodes.some((node) => leaves(node, loop, tree)))
    .map((node) => ({ node, hook: 'enteredExitless', args: [tree.lineOf(node)] }));
}

function leaves(node: AnyNode, loop: TestedLoop, tree: SyntaxTree): boolean {
  const within = (outer: AnyNode, inner: AnyNode): boolean =>
    outer.start <= inner.start && inner.end <= outer.end;
  // An error may be the way out.
  if (node.type === 'TryStatement') return Boolean(node.handler) && within(node.block, loop);
  if (!/^(?:Break|Continue|Return|Throw)Statement$|^Yield/.test(node.type)) return false;
  if (!within(loop, node)) return false;
  const ancestors = tree.ancestorsOf(node);
  const between = ancestors.slice(0, ancestors.indexOf(loop));
  if (between.some(isFunction)) return false;
  if (node.type !== 'BreakStatement' && node.type !== 'ContinueStatement') return true;
  if (!node.label) {
    const stops = ({ type }: AnyNode): boolean => /^(?:For|While|DoWhile|Switch)/.test(type);
    return node.type === 'BreakStatement' && !between.some(stops);
  }
  const { name } = node.label;
  const target = ancestors.find(
    (each) => each.type === 'LabeledStatement' && each.label.name === name,
  );
  if (!target || between.includes(target)) return false;
  return node.type === 'BreakStatement' || target !== tree.parentOf(loop);
}
