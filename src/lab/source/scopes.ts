import type { AnyNode, Node } from 'acorn';
import { analyze, type Scope, type Variable } from 'eslint-scope';
import type { Parsed } from './parse.ts';

type TreeNode = Parameters<typeof analyze>[0];

/** The same node. The two libraries each have their own types for it. */
function asAcorn(node: object): AnyNode {
  return node as AnyNode;
}

function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function isCaptured({ references, scope }: Variable): boolean {
  return references.some(({ from }) => from.variableScope !== scope.variableScope);
}

/** The parts of a scope's node that run after a hook placed at their start. */
function bodiesOf(node: AnyNode): readonly Node[] {
  if (node.type === 'SwitchStatement') return node.cases.flatMap(({ consequent }) => consequent);
  return 'body' in node && !Array.isArray(node.body) ? [node.body] : [node];
}

/** Which declaration each name in a program refers to. */
export class Scopes {
  /** The names that it uses and does not declare. */
  readonly globals: readonly string[];
  private readonly variables: readonly Variable[];
  private readonly byUse = new Map<Node, Variable>();
  private readonly byNode = new Map<Node, Variable[]>();

  constructor({ tree }: Parsed) {
    const { scopes, globalScope } = analyze(tree as unknown as TreeNode, {
      ecmaVersion: 2025,
      impliedStrict: true,
      // The program is a function's body.
      nodejsScope: true,
      ignoreEval: true,
    });
    this.globals = [...new Set(globalScope?.through.map(({ identifier }) => identifier.name))];
    this.variables = scopes.flatMap(({ variables }) => variables);
    for (const variable of this.variables) {
      const uses = variable.references.map(({ identifier }) => identifier);
      for (const use of [...variable.identifiers, ...uses]) this.byUse.set(asAcorn(use), variable);
    }
    for (const { block, variables } of scopes) {
      this.byNode.set(asAcorn(block), [...this.declaredBy(asAcorn(block)), ...variables]);
    }
  }

  /** A text that no name in the program begins with. */
  unusedPrefix(wanted: string): string {
    const names = [...this.globals, ...this.variables.map(({ name }) => name)];
    let prefix = wanted;
    while (names.some((name) => name.startsWith(prefix))) prefix += '_';
    return prefix;
  }

  /** The name of the global that this node is, if it is one. */
  globalName(node: AnyNode): string | undefined {
    return node.type === 'Identifier' && !this.byUse.has(node) ? node.name : undefined;
  }

  /** Every place that reads the variable which this identifier names. */
  readsOf(identifier: Node): AnyNode[] | undefined {
    const reads = this.byUse.get(identifier)?.references.filter((use) => use.isRead());
    return reads?.map((use) => asAcorn(use.identifier));
  }

  /** What declares this name, if it is given a value there and nowhere else. */
  soleDefinitionOf(identifier: Node): AnyNode | undefined {
    const { defs = [], references = [] } = this.byUse.get(identifier) ?? {};
    const [definition] = defs;
    if (!definition || defs.length > 1) return undefined;
    if (definition.type === 'Variable' && definition.parent.kind === 'var') return undefined;
    const reassigned = references.some((use) => use.isWrite() && !use.init);
    return reassigned ? undefined : asAcorn(definition.node);
  }

  usesArguments(func: Node): boolean {
    return this.declaredBy(func).some(
      ({ name, references }) => name === 'arguments' && references.length > 0,
    );
  }

  /** The variables of this node's own scope that an inner function uses. */
  capturedIn(node: Node): string[] {
    return this.declaredBy(node)
      .filter(isCaptured)
      .map(({ name }) => name);
  }

  /** The variables that a loop uses and that last from one round to the next. */
  carriedBy(loop: Node): string[] {
    return this.variables
      .filter(({ scope }) => contains(nodeOf(scope), loop))
      .filter(({ references }) => references.some((use) => contains(loop, asAcorn(use.identifier))))
      .map(({ name }) => name);
  }

  /** A closure in a parameter's default or a loop's header can escape before any hook has run. */
  capturesOutsideBody(): boolean {
    return this.variables.some(({ references, scope }) => {
      const bodies = bodiesOf(nodeOf(scope));
      return references.some(
        ({ from, identifier }) =>
          from.variableScope !== scope.variableScope &&
          !bodies.some((body) => contains(body, asAcorn(identifier))),
      );
    });
  }

  /** A function's body may declare a function under a name already in use. A block may not. */
  redeclaresFunction(node: Node): boolean {
    return this.declaredBy(node).some(
      ({ defs }) => defs.length > 1 && defs.some(({ type }) => type === 'FunctionName'),
    );
  }

  private declaredBy(node: Node): readonly Variable[] {
    return this.byNode.get(node) ?? [];
  }
}

function nodeOf({ block }: Scope): AnyNode {
  return asAcorn(block);
}
