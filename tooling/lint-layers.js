// An oxlint plugin. It is JavaScript because oxlint loads it with Node, which cannot read TypeScript at 20.

import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const ROOT = join(import.meta.dirname, '..');

/**
 * The subfolders of each folder, in order. One may import those before it. Those in one inner list
 * stand level, and may not import each other.
 * @type {Record<string, (string | string[])[]>}
 */
const LAYERS = JSON.parse(readFileSync(join(ROOT, 'tooling/layers.json'), 'utf8'));

/** @param {string} file */
function foldersOf(file) {
  return relative(ROOT, dirname(file)).split(sep);
}

/**
 * Why `file` may not import `target`. Siblings with no stated order may not import each other at all,
 * so no circle can form between any two.
 * @param {string} file
 * @param {string} target
 * @returns {string | undefined}
 */
export function layerProblem(file, target) {
  const [from, to] = [foldersOf(file), foldersOf(target)];
  const depth = from.findIndex((folder, at) => folder !== to[at]);
  const [own, other] = [from[depth], to[depth]];
  if (depth < 1 || own === undefined || other === undefined) return undefined;
  const parent = from.slice(0, depth).join('/');
  const [ownRank = -1, otherRank = -1] = [own, other].map((folder) =>
    (LAYERS[parent] ?? []).findIndex((level) => [level].flat().includes(folder)),
  );
  if (ownRank < 0 || otherRank < 0)
    return `Give ${parent}/${ownRank < 0 ? own : other} its place in tooling/layers.json.`;
  return otherRank < ownRank
    ? undefined
    : `${parent}/${own} may not import ${parent}/${other}. See tooling/layers.json.`;
}

/** @typedef {import('estree').Node} Node */

const order = {
  /** @param {{ filename: string, report: (problem: { node: Node, message: string }) => void }} context */
  create(context) {
    /** @param {Node | null | undefined} node */
    function check(node) {
      const path = node?.type === 'Literal' ? node.value : undefined;
      if (!node || typeof path !== 'string' || !path.startsWith('.')) return;
      const message = layerProblem(context.filename, resolve(dirname(context.filename), path));
      if (message) context.report({ node, message });
    }
    return {
      /** @param {{ source?: Node | null }} node */
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType':
        (node) => check(node.source),
      /** @param {import('estree').NewExpression} node */
      'NewExpression[callee.name="URL"]': (node) => check(node.arguments[0]),
    };
  },
};

export default { meta: { name: 'layers' }, rules: { order } };
