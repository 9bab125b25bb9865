import type { AnyNode, Identifier } from 'acorn';
import { simple } from 'acorn-walk';
import { tryParsing } from './parse.ts';

const CHAIN_OPENERS = new Set(['multi', 'pipeline']);
const NOT_COMMANDS = new Set(['call', 'pipeline', 'defineCommand', 'then', 'catch', 'finally']);

/** The commands that a program calls by name, as they are written. A glance, for a list of programs. */
export function commandsIn(program: string): string[] {
  const parsed = tryParsing(program);
  if (!parsed) return [];
  const methods: Identifier[] = [];
  simple(parsed.tree, {
    CallExpression(node) {
      const call = methodCall(node);
      if (call && (isRedis(call.receiver) || isChain(call.receiver))) methods.push(call.method);
    },
  });
  return methods
    .filter(({ name }) => !NOT_COMMANDS.has(name))
    .sort((a, b) => a.start - b.start)
    .map(({ name }) => name.toUpperCase());
}

function methodCall(node: AnyNode): { receiver: AnyNode; method: Identifier } | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object, property, computed } = node.callee;
  if (computed || property.type !== 'Identifier') return undefined;
  return { receiver: object, method: property };
}

function isRedis(node: AnyNode): boolean {
  return node.type === 'Identifier' && node.name === 'redis';
}

/** `redis.multi()` or `redis.pipeline()`, with any calls after it. */
export function isChain(node: AnyNode): boolean {
  const call = methodCall(node);
  if (!call) return false;
  return isRedis(call.receiver) ? CHAIN_OPENERS.has(call.method.name) : isChain(call.receiver);
}
