// Finds the calls whose result nothing can await. The guest then sees whether it is a promise.

import type { AnyNode, CallExpression } from 'acorn';
import type { CallUse } from '../guest/slips.ts';
import { isFunction } from './polling-loops.ts';
import type { Scopes } from './scopes.ts';
import { propertyName, rootOf, type Mark, type SyntaxTree } from './syntax-tree.ts';

const PROMISE_METHODS = new Set(['then', 'catch', 'finally', 'constructor']);
const STARTERS = new Set(['redis', 'sleep', 'Promise']);

export function markUnawaited(tree: SyntaxTree, scopes: Scopes): Mark[] {
  const asyncMethods = new Set(['exec', ...tree.nodes.flatMap(asyncMethodName)]);

  /** Marking every call would slow down plain computing. */
  function mayGivePromise({ callee }: CallExpression): boolean {
    const global = scopes.globalName(rootOf(callee));
    if (global) return STARTERS.has(global);
    return callee.type !== 'MemberExpression' || asyncMethods.has(propertyName(callee) ?? '');
  }

  return tree.nodes.flatMap((node): Mark[] => {
    if (node.type !== 'CallExpression' || tree.parentOf(node)?.type === 'AwaitExpression')
      return [];
    // A hook in the middle of `a?.b().c` would end its short cut.
    if (tree.ancestorsOf(node).some(({ type }) => type === 'ChainExpression')) return [];
    const line = tree.lineOf(node);
    const use = fateOf(node, tree, scopes);
    if (use === 'dropped' && startsEach(node)) return [{ node, hook: 'startedEach', args: [line] }];
    if (!mayGivePromise(node)) return [];
    const direct = scopes.globalName(rootOf(node.callee)) !== undefined;
    // Nothing follows a last `main();`, so nothing needs to wait for it.
    const last = use === 'dropped' && isLastStatement(tree.parentOf(node), tree);
    return [{ node, hook: 'called', args: [line, last ? 'kept' : use, direct] }];
  });
}

function asyncMethodName(node: AnyNode): string[] {
  if (node.type !== 'Property' && node.type !== 'MethodDefinition') return [];
  const { key, value } = node;
  return key.type === 'Identifier' && isFunction(value) && value.async ? [key.name] : [];
}

/** `list.forEach(async …)` waits for none of the calls that it starts. */
function startsEach({ callee, arguments: [first] }: CallExpression): boolean {
  const each = ['forEach', 'map'].includes(propertyName(callee) ?? '');
  return each && first !== undefined && isFunction(first) && first.async;
}

function isLastStatement(statement: AnyNode | undefined, tree: SyntaxTree): boolean {
  const program = statement && tree.parentOf(statement);
  if (program?.type !== 'Program') return false;
  return program.body.findLast(({ type }) => type !== 'FunctionDeclaration') === statement;
}

/** `scopes` is left out once a variable has been followed, so that the walk ends. */
function fateOf(node: AnyNode, tree: SyntaxTree, scopes?: Scopes): CallUse {
  const parent = tree.parentOf(node);
  if (!parent) return 'kept';
  if ('test' in parent && parent.test === node) return 'value';
  switch (parent.type) {
    case 'ExpressionStatement':
      return 'dropped';
    case 'ParenthesizedExpression':
    case 'ConditionalExpression':
      return fateOf(parent, tree, scopes);
    case 'LogicalExpression':
      return parent.left === node && parent.operator === '&&'
        ? 'value'
        : fateOf(parent, tree, scopes);
    case 'UnaryExpression':
      if (parent.operator === 'void') return 'voided';
      return parent.operator === 'typeof' ? 'kept' : 'value';
    case 'BinaryExpression':
      return ['instanceof', 'in'].includes(parent.operator) ? 'kept' : 'value';
    case 'SwitchStatement':
      return 'value';
    case 'MemberExpression':
      return PROMISE_METHODS.has(propertyName(parent) ?? '') ? 'kept' : 'value';
    case 'VariableDeclarator':
      return fateOfTarget(parent.id, tree, scopes);
    case 'AssignmentExpression': {
      const fate = fateOf(parent, tree, scopes);
      return fate === 'kept' || fate === 'voided' ? fate : fateOfTarget(parent.left, tree, scopes);
    }
    default:
      return 'kept';
  }
}

function fateOfTarget(target: AnyNode, tree: SyntaxTree, scopes: Scopes | undefined): CallUse {
  if (target.type === 'ObjectPattern') return 'value';
  const reads = scopes?.readsOf(target)?.filter((read) => !isLogged(read, tree));
  if (!reads || reads.some((read) => fateOf(read, tree) !== 'value')) return 'kept';
  return reads.length > 0 ? 'value' : 'dropped';
}

function isLogged(node: AnyNode, tree: SyntaxTree): boolean {
  const call = tree.parentOf(node);
  const root = call?.type === 'CallExpression' ? rootOf(call) : undefined;
  return root?.type === 'Identifier' && root.name === 'console';
}
