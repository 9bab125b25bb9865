import { tokTypes, type AnyNode, type BlockStatement, type Node } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import type { Hooks } from '../guest/hooks.ts';
import { lineAt, type Parsed } from './parse.ts';
import { isFunction, isTestedLoop, type FunctionNode, type TestedLoop } from './polling-loops.ts';
import type { Scopes } from './scopes.ts';
import type { Mark } from './syntax-tree.ts';

const TAKES_SEMICOLON = new Set<AnyNode['type']>([
  'BreakStatement',
  'ContinueStatement',
  'DebuggerStatement',
  'ExpressionStatement',
  'PropertyDefinition',
  'ReturnStatement',
  'ThrowStatement',
  'VariableDeclaration',
]);

const STATEMENT_LISTS = new Set<unknown>(['Program', 'BlockStatement', 'SwitchCase']);

/**
 * The program as an async function that takes the hooks of guest/hooks.ts and calls them. Text is
 * only ever added, and never a line break, so every line keeps its number.
 */
export function instrument(
  parsed: Parsed,
  scopes: Scopes,
  pollingLoops: ReadonlySet<Node>,
  marks: readonly Mark[],
): string {
  return new Instrumenter(parsed, scopes, pollingLoops, marks).run();
}

function readersOf(names: readonly string[]): string {
  return `() => [${names.map((name) => `() => ${name}`).join()}]`;
}

function withoutLabels(node: AnyNode): AnyNode {
  return node.type === 'LabeledStatement' ? withoutLabels(node.body) : node;
}

class Instrumenter {
  private readonly parsed: Parsed;
  private readonly scopes: Scopes;
  private readonly pollingLoops: ReadonlySet<Node>;
  private readonly marks: readonly Mark[];
  /** Scopes and awaits matter only to snapshots. */
  private readonly takesSnapshots: boolean;
  private readonly text: MagicString;
  /** The variables that hold the hooks, the current async call and the current loop. */
  private readonly names: Readonly<Record<'hooks' | 'call' | 'loop', string>>;

  constructor(
    parsed: Parsed,
    scopes: Scopes,
    pollingLoops: ReadonlySet<Node>,
    marks: readonly Mark[],
  ) {
    this.marks = marks;
    this.parsed = parsed;
    this.scopes = scopes;
    this.pollingLoops = pollingLoops;
    this.takesSnapshots = pollingLoops.size > 0;
    this.text = new MagicString(parsed.source);
    const hooks = scopes.unusedPrefix('__lab');
    this.names = { hooks, call: `${hooks}Call`, loop: `${hooks}Loop` };
  }

  run(): string {
    const { tree } = this.parsed;
    // Children come first, so each addition goes around the earlier ones.
    fullAncestor(tree, (node, _, ancestors) => this.visit(node, ancestors.at(-2)));
    const scope = this.scopeHook(tree);
    const opening = this.callOpening() + (scope ? `${scope};` : '');
    return `async (${this.names.hooks}) => {'use strict';${opening}${this.text.toString()}\n}`;
  }

  private visit(node: AnyNode, parent: AnyNode | undefined): void {
    // Otherwise an addition at the edge of a statement could join it to its neighbour.
    if (TAKES_SEMICOLON.has(node.type) && this.parsed.missingSemicolons.has(node.end)) {
      this.text.appendLeft(node.end, ';');
    }
    for (const mark of this.marks) if (mark.node === node) this.hookMark(mark, parent);
    this.pinLine(node, parent);
    this.hookScope(node);
    if (isFunction(node) && node.async) this.hookAsyncFunction(node);
    if (isTestedLoop(node)) this.hookTest(node);
    if (node.type === 'TryStatement' && node.handler) {
      // An inner try sees the error first, whatever the program's own catch does with it.
      this.wrapInside(node.block, 'try {', this.rethrow('caught'));
    }
    if (node.type === 'AwaitExpression' && this.takesSnapshots) {
      // On both sides, since a rejection skips the second.
      const advance = this.hook('advance', this.names.call);
      this.wrap(node.argument, `(${advance}, `, ')');
      this.wrap(node, `${advance.slice(0, -1)}, `, ')');
    }
    // `continue` needs its label to stay right on the loop.
    const loop = withoutLabels(node);
    if (this.pollingLoops.has(loop) && parent?.type !== 'LabeledStatement') {
      const enter = this.hook('enterLoop', this.names.call, this.lineOf(loop), loop.start);
      this.wrap(node, `{const ${this.names.loop} = ${enter};`, '}');
    }
  }

  private hookMark({ node, hook, args }: Mark, parent: AnyNode | undefined): void {
    const call = this.hook(hook, ...args.map((arg) => JSON.stringify(arg)));
    if (isTestedLoop(node)) return this.wrap(node.body, `{${call};`, '}');
    if (parent?.type === 'Property' && parent.shorthand && node.type === 'Identifier') {
      this.text.appendLeft(node.end, `: ${call.slice(0, -1)}, ${node.name})`);
    } else this.wrap(node, `(${call.slice(0, -1)}, `, '))');
  }

  /** So that taking null apart is blamed on its own line, and not on the one before. */
  private pinLine(node: AnyNode, parent: AnyNode | undefined): void {
    const pin = this.hook('pinLine');
    if (parent?.type === 'ForOfStatement' && parent.right === node) {
      this.wrap(node, `(${pin.slice(0, -1)}`, '))');
    } else if (node.type === 'VariableDeclaration' && STATEMENT_LISTS.has(parent?.type)) {
      if (node.declarations.some(({ id }) => id.type !== 'Identifier'))
        this.wrap(node, `${pin};`, '');
    }
  }

  private hookScope(node: AnyNode): void {
    const hook = this.scopeHook(node);
    if (!hook) return;
    if (node.type === 'BlockStatement') this.wrapInside(node, `${hook};`, '');
    else if (node.type === 'SwitchStatement') {
      for (const { consequent } of node.cases) {
        if (consequent[0]) this.wrap(consequent[0], `${hook};`, '');
      }
    } else if (isFunction(node)) {
      if (node.body.type === 'BlockStatement') this.wrapInside(node.body, `${hook};`, '');
      else this.wrap(node.body, `(${hook}, `, ')');
    } else if ('body' in node && !Array.isArray(node.body)) {
      // A loop or a catch. Its body may declare the same names again.
      this.wrap(node.body, `{${hook};`, '}');
    }
  }

  private hookAsyncFunction(node: FunctionNode): void {
    const opening = this.callOpening();
    const close = this.hook('closeContinuation', this.names.call);
    const closing = this.rethrow('thrown') + (this.takesSnapshots ? `finally {${close};}` : '');
    if (node.body.type !== 'BlockStatement') {
      this.wrap(node.body, `{${opening}try {return `, `;${closing}}`);
    } else if (this.scopes.redeclaresFunction(node)) {
      // It cannot go in a try. Its calls stay open, so no loop that makes one is taken to poll.
      this.wrapInside(node.body, opening, '');
    } else this.wrapInside(node.body, `${opening}try {`, closing);
  }

  private hookTest(loop: TestedLoop): void {
    const hook = this.pollingLoops.has(loop)
      ? this.hook('head', this.names.loop, readersOf(this.scopes.carriedBy(loop)))
      : this.hook('tick', this.lineOf(loop));
    if (loop.test) return this.wrap(loop.test, `${hook}, `, '');
    const from = ('init' in loop ? loop.init?.end : undefined) ?? loop.start;
    const semicolon = this.parsed.tokens.find(
      ({ type, start }) => type === tokTypes.semi && start >= from,
    );
    if (semicolon) this.text.appendLeft(semicolon.end, `${hook}, true`);
  }

  private scopeHook(node: Node): string | undefined {
    const captured = this.takesSnapshots ? this.scopes.capturedIn(node) : [];
    return captured.length > 0 ? this.hook('enterScope', readersOf(captured)) : undefined;
  }

  private callOpening(): string {
    return this.takesSnapshots
      ? `const ${this.names.call} = ${this.hook('openContinuation')};`
      : '';
  }

  private rethrow(hook: 'thrown' | 'caught'): string {
    return `} catch (error) {throw ${this.hook(hook, 'error')};}`;
  }

  private hook(name: keyof Hooks, ...args: (string | number)[]): string {
    return `${this.names.hooks}.${name}(${args.join()})`;
  }

  private lineOf({ start }: Node): number {
    return lineAt(this.parsed.source, start);
  }

  private wrap({ start, end }: Node, before: string, after: string): void {
    this.text.prependRight(start, before).appendLeft(end, after);
  }

  private wrapInside({ start, end }: BlockStatement, before: string, after: string): void {
    this.text.prependLeft(start + 1, before).appendRight(end - 1, after);
  }
}
