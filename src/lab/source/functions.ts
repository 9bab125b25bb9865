import type { AnyNode } from 'acorn';
import { isFunction, type FunctionNode } from './polling-loops.ts';
import type { Scopes } from './scopes.ts';

/** The program's own function that a name always stands for. */
export function functionNamed(name: AnyNode, scopes: Scopes): FunctionNode | undefined {
  const definition = scopes.soleDefinitionOf(name);
  if (!definition) return undefined;
  // A parameter's definition is its function too.
  if (definition.type === 'FunctionDeclaration') {
    const named = definition.id && scopes.readsOf(definition.id)?.includes(name);
    return named ? (definition as FunctionNode) : undefined;
  }
  const plain = definition.type === 'VariableDeclarator' && definition.id.type === 'Identifier';
  return plain && definition.init && isFunction(definition.init) ? definition.init : undefined;
}
