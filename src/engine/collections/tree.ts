import type { Bytes } from '../bytes.ts';

/** Items sort by rank (a score, a time or a hash), and then by name. */
export interface TreeItem {
  readonly rank: number;
  readonly name: Bytes;
}

interface Node extends TreeItem {
  readonly left: Tree;
  readonly right: Tree;
  readonly size: number;
}

/** An immutable weight-balanced tree, so that a copy costs nothing. */
export type Tree = Node | undefined;

export function sizeOf(tree: Tree): number {
  return tree?.size ?? 0;
}

function node({ rank, name }: TreeItem, left: Tree, right: Tree): Node {
  return { rank, name, left, right, size: sizeOf(left) + sizeOf(right) + 1 };
}

function outweighs(heavy: Tree, light: Tree, factor: number): boolean {
  return sizeOf(heavy) + 1 > factor * (sizeOf(light) + 1);
}

function balance(item: TreeItem, left: Tree, right: Tree): Node {
  if (right && outweighs(right, left, 3)) {
    const { left: inner, right: outer } = right;
    return !inner || outweighs(outer, inner, 0.5)
      ? node(right, node(item, left, inner), outer)
      : node(inner, node(item, left, inner.left), node(right, inner.right, outer));
  }
  if (left && outweighs(left, right, 3)) {
    const { right: inner, left: outer } = left;
    return !inner || outweighs(outer, inner, 0.5)
      ? node(left, outer, node(item, inner, right))
      : node(inner, node(left, outer, inner.left), node(item, inner.right, right));
  }
  return node(item, left, right);
}

export function precedes(a: TreeItem, b: TreeItem): boolean {
  return a.rank < b.rank || (a.rank === b.rank && a.name < b.name);
}

export function insert(tree: Tree, item: TreeItem): Tree {
  if (!tree) return node(item, undefined, undefined);
  return precedes(item, tree)
    ? balance(tree, insert(tree.left, item), tree.right)
    : balance(tree, tree.left, insert(tree.right, item));
}

export function without(tree: Tree, item: TreeItem): Tree {
  if (!tree) return undefined;
  if (precedes(item, tree)) return balance(tree, without(tree.left, item), tree.right);
  if (precedes(tree, item)) return balance(tree, tree.left, without(tree.right, item));
  const next = itemAt(tree.right, 0);
  return next ? balance(next, tree.left, without(tree.right, next)) : tree.left;
}

export function itemAt(tree: Tree, index: number): TreeItem | undefined {
  if (!tree) return undefined;
  const before = sizeOf(tree.left);
  if (index === before) return tree;
  return index < before ? itemAt(tree.left, index) : itemAt(tree.right, index - before - 1);
}

/** How many items pass a test that holds from the first item up to some point. */
export function countWhile(tree: Tree, test: (item: TreeItem) => boolean): number {
  if (!tree) return 0;
  return test(tree)
    ? sizeOf(tree.left) + 1 + countWhile(tree.right, test)
    : countWhile(tree.left, test);
}

export function slice(tree: Tree, from: number, to: number, into: TreeItem[] = []): TreeItem[] {
  if (!tree || to <= 0 || from >= tree.size) return into;
  const before = sizeOf(tree.left);
  slice(tree.left, from, to, into);
  if (from <= before && before < to) into.push(tree);
  return slice(tree.right, from - before - 1, to - before - 1, into);
}
