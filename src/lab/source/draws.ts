// Follows each random draw to the places where the program could act on it. A loop may draw and
// still be polling, if its rounds pass none of those places.

import type { AnyNode, CallExpression } from 'acorn';
import { isChain } from './commands.ts';
import { functionNamed } from './functions.ts';
import { altersGlobals } from './globals.ts';
import { isFunction, type FunctionNode } from './polling-loops.ts';
import type { Scopes } from './scopes.ts';
import { isCallOf, propertyName, rootOf, type Mark, type SyntaxTree } from './syntax-tree.ts';

const DRAWS = new Set(['Math.random', 'crypto.randomUUID']);
const ARITHMETIC = new Set(['+', '-', '*', '/', '%', '**', '|', '~']);
const PURE_FUNCTIONS = /^(?:Math\.\w+|String|Number|parseInt)$/;
const PURE_METHODS = new Set(['toString', 'toFixed', 'slice', 'substring', 'substr']);

export function markDraws(tree: SyntaxTree, scopes: Scopes): Mark[] {
  // An unmarked draw counts as acted on, which is the safe side if built-ins have been replaced.
  if (altersGlobals(tree, scopes)) return [];
  return tree.nodes.flatMap((node) =>
    node.type === 'CallExpression' && DRAWS.has(globalPath(node.callee, scopes))
      ? new DrawFlow(tree, scopes, node).marks
      : [],
  );
}

/** Such as `sleep` or `Math.floor`. Empty for anything of the program's own. */
function globalPath(node: AnyNode, scopes: Scopes): string {
  if (node.type !== 'MemberExpression') return scopes.globalName(node) ?? '';
  const [owner, name] = [scopes.globalName(node.object), propertyName(node)];
  return owner && name ? `${owner}.${name}` : '';
}

class DrawFlow {
  readonly marks: Mark[] = [];
  private readonly tree: SyntaxTree;
  private readonly scopes: Scopes;

  constructor(tree: SyntaxTree, scopes: Scopes, draw: CallExpression) {
    this.tree = tree;
    this.scopes = scopes;
    const mark = (node: AnyNode, hook: Mark['hook']): number =>
      this.marks.push({ node, hook, args: [draw.start] });
    mark(draw, 'drawn');
    const carriers = new Set<AnyNode>([draw]);
    for (const node of carriers) {
      const next = this.onwardFrom(node);
      if (next) for (const each of next) carriers.add(each);
      else mark(node, this.isValueToSet(node) ? 'offered' : 'actedOn');
    }
  }

  /** The expressions that this one's value goes into. Undefined if it may also decide something. */
  private onwardFrom(node: AnyNode): AnyNode[] | undefined {
    const parent = this.tree.parentOf(node);
    switch (parent?.type) {
      case 'ExpressionStatement':
        return [];
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return [parent];
      case 'TemplateLiteral': {
        const tagged = this.tree.parentOf(parent)?.type === 'TaggedTemplateExpression';
        return tagged ? undefined : [parent];
      }
      case 'BinaryExpression':
      case 'UnaryExpression':
        return ARITHMETIC.has(parent.operator) ? [parent] : undefined;
      case 'MemberExpression': {
        const call = this.tree.parentOf(parent);
        const pure = PURE_METHODS.has(propertyName(parent) ?? '');
        return pure && isCallOf(call, parent) ? [call] : undefined;
      }
      case 'VariableDeclarator':
        return this.readsOfConstant(parent.id);
      case 'CallExpression':
        return this.onwardFromArgument(parent, node);
      case 'ArrowFunctionExpression':
      case 'ReturnStatement':
        return this.resultsOf(this.tree.ancestorsOf(node).find(isFunction));
      default:
        return undefined;
    }
  }

  private onwardFromArgument(call: CallExpression, node: AnyNode): AnyNode[] | undefined {
    const at = placeAmongArguments(call, node);
    if (at < 0) return undefined;
    const callee = globalPath(call.callee, this.scopes);
    if (PURE_FUNCTIONS.test(callee)) return [call];
    const isPause = callee === 'sleep' || (callee === 'setTimeout' && at === 1);
    if (isPause || callee.startsWith('console.')) return [];
    const func = functionNamed(call.callee, this.scopes);
    const parameter = func && !this.scopes.usesArguments(func) ? func.params[at] : undefined;
    if (!parameter) return undefined;
    return this.readsOfConstant(
      parameter.type === 'AssignmentPattern' ? parameter.left : parameter,
    );
  }

  /** A SET that writes nothing never looks at its value. */
  private isValueToSet(node: AnyNode): boolean {
    const call = this.tree.parentOf(node);
    if (call?.type !== 'CallExpression' || placeAmongArguments(call, node) !== 1) return false;
    const { callee } = call;
    return (
      callee.type === 'MemberExpression' &&
      ['set', 'setnx'].includes(propertyName(callee) ?? '') &&
      this.scopes.globalName(rootOf(callee)) === 'redis' &&
      (callee.object.type === 'Identifier' || isChain(callee.object))
    );
  }

  private readsOfConstant(name: AnyNode): AnyNode[] | undefined {
    return this.scopes.soleDefinitionOf(name) && this.scopes.readsOf(name);
  }

  /** Every call of the function, if each is in sight and takes its result at once. */
  private resultsOf(func: FunctionNode | undefined): AnyNode[] | undefined {
    if (!func || (func.type === 'FunctionExpression' && func.id)) return undefined;
    const holder = func.type === 'FunctionDeclaration' ? func : this.tree.parentOf(func);
    const named = holder?.type === 'FunctionDeclaration' || holder?.type === 'VariableDeclarator';
    const reads = named && holder.id ? this.readsOfConstant(holder.id) : undefined;
    const calls = reads?.flatMap((read) => {
      const call = this.tree.parentOf(read);
      if (!isCallOf(call, read)) return [];
      return !func.async || this.tree.parentOf(call)?.type === 'AwaitExpression' ? [call] : [];
    });
    return calls?.length === reads?.length ? calls : undefined;
  }
}

/** Negative if it is no argument, or a spread hides its place. */
function placeAmongArguments(call: CallExpression, node: AnyNode): number {
  if (call.arguments.some(({ type }) => type === 'SpreadElement')) return -1;
  return call.arguments.findIndex((each) => each === node);
}
