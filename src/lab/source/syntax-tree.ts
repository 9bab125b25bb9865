import type { AnyNode, CallExpression, Node } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import type { Hooks } from '../guest/hooks.ts';
import { lineAt, type Parsed } from './parse.ts';

/** Asks that an expression's value pass through a hook, after `args`, or that a loop's body call one. */
export interface Mark {
  readonly node: AnyNode;
  readonly hook: keyof Hooks;
  readonly args: readonly (string | number | boolean)[];
}

/** A program's nodes, with the way up from each. */
export class SyntaxTree {
  /** Children come before their parents. */
  readonly nodes: AnyNode[] = [];
  private readonly source: string;
  private readonly parents = new Map<Node, AnyNode | undefined>();

  constructor({ tree, source }: Parsed) {
    this.source = source;
    fullAncestor(tree, (node, _, ancestors) => {
      this.nodes.push(node);
      this.parents.set(node, ancestors.at(-2));
    });
  }

  parentOf(node: Node): AnyNode | undefined {
    return this.parents.get(node);
  }

  /** From the parent outwards. */
  ancestorsOf(node: Node): AnyNode[] {
    const ancestors: AnyNode[] = [];
    for (let at = this.parentOf(node); at; at = this.parentOf(at)) ancestors.push(at);
    return ancestors;
  }

  lineOf({ start }: Node): number {
    return lineAt(this.source, start);
  }
}

/** The `b` of `a.b`. */
export function propertyName(node: AnyNode): string | undefined {
  if (node.type !== 'MemberExpression' || node.computed) return undefined;
  return node.property.type === 'Identifier' ? node.property.name : undefined;
}

/** The `a` of `a.b().c`. */
export function rootOf(node: AnyNode): AnyNode {
  if (node.type === 'MemberExpression') return rootOf(node.object);
  return node.type === 'CallExpression' ? rootOf(node.callee) : node;
}

export function isCallOf(call: AnyNode | undefined, callee: Node): call is CallExpression {
  return call?.type === 'CallExpression' && call.callee === callee;
}
