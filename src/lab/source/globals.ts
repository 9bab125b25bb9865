import type { AnyNode } from 'acorn';
import type { Scopes } from './scopes.ts';
import { propertyName, rootOf, type SyntaxTree } from './syntax-tree.ts';

const GATEWAYS = new Set(['globalThis', 'eval', 'Function', 'Reflect']);
const GATEWAY_PROPERTY = /^(?:prototype|__proto__|constructor|[gs]etPrototypeOf)$/;
const WRITER = /^(?:assign|definePropert(?:y|ies))$/;

/** Whether a program sets out to change what is built in, or to keep something there. */
export function altersGlobals(tree: SyntaxTree, scopes: Scopes): boolean {
  const isGlobal = (node: AnyNode | undefined): boolean =>
    node !== undefined && scopes.globalName(rootOf(node)) !== undefined;
  return tree.nodes.some((node) => {
    switch (node.type) {
      case 'AssignmentExpression':
        return isGlobal(node.left);
      case 'UpdateExpression':
        return isGlobal(node.argument);
      case 'CallExpression':
        return WRITER.test(propertyName(node.callee) ?? '') && isGlobal(node.arguments[0]);
      case 'MemberExpression':
        return GATEWAY_PROPERTY.test(propertyName(node) ?? '');
      default:
        return GATEWAYS.has(scopes.globalName(node) ?? '');
    }
  });
}
