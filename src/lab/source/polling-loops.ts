import type {
  AnyNode,
  ArrowFunctionExpression,
  DoWhileStatement,
  ForStatement,
  FunctionDeclaration,
  FunctionExpression,
  Node,
  WhileStatement,
} from 'acorn';
import { fullAncestor } from 'acorn-walk';
import type { Parsed } from './parse.ts';
import type { Scopes } from './scopes.ts';

/** A loop with a test. A `for…of` has its place in an iterator, which cannot be read. */
export type TestedLoop = WhileStatement | DoWhileStatement | ForStatement;

export type FunctionNode = FunctionDeclaration | FunctionExpression | ArrowFunctionExpression;

export function isTestedLoop(node: AnyNode): node is TestedLoop {
  return ['WhileStatement', 'DoWhileStatement', 'ForStatement'].includes(node.type);
}

export function isFunction(node: AnyNode): node is FunctionNode {
  return 'params' in node;
}

/** Whether this can keep state where the hooks do not see it. */
function hidesState(node: AnyNode): boolean {
  switch (node.type) {
    case 'ClassBody':
    case 'ThisExpression':
    case 'Super':
    case 'MetaProperty':
      return true;
    case 'ForOfStatement':
      return node.await;
    default:
      return isFunction(node) && node.generator;
  }
}

/** The loops that wait, and so may poll. There are none if snapshots could miss some state. */
export function findPollingLoops({ tree }: Parsed, scopes: Scopes): Set<Node> {
  const loops = new Set<Node>();
  let hidden = scopes.globals.includes('eval') || scopes.capturesOutsideBody();
  fullAncestor(tree, (node, _, ancestors) => {
    hidden ||= hidesState(node);
    if (node.type !== 'AwaitExpression') return;
    for (const outer of ancestors.slice(ancestors.findLastIndex(isFunction) + 1)) {
      if (isTestedLoop(outer)) loops.add(outer);
    }
  });
  return hidden ? new Set() : loops;
}
