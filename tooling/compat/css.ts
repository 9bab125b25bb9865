import type { Identifier } from '@mdn/browser-compat-data';
import { parse, walk, type Block, type CssNode, type Declaration } from 'css-tree';
import { data, isTooNew, part, partsOf } from './data.ts';

const { properties, selectors, types, 'at-rules': atRules } = data.css;

/** Functions are listed as types, or under the type that they give. */
const FUNCTIONS = new Map([
  ...partsOf(types).flatMap(([, type]) => partsOf(type)),
  ...partsOf(types),
]);

/** A shorthand's keywords are listed under its longhands. */
function isNewKeyword(property: string, keyword: string): boolean {
  if (isTooNew(part(properties, property))) return false;
  const own = part(part(properties, property), keyword);
  const listings: Identifier[] = own
    ? [own]
    : partsOf(properties).flatMap(([name, longhand]) =>
        name.startsWith(`${property}-`) ? (part(longhand, keyword) ?? []) : [],
      );
  return listings.length > 0 && listings.every(isTooNew);
}

/** An old browser passes over a declaration that it cannot read, and keeps the prefixed or earlier one. */
function hasFallback(declaration: Declaration, block: Block | null): boolean {
  const all = block?.children.toArray() ?? [];
  const named = (name: string) => (node: CssNode) =>
    node.type === 'Declaration' && node.property === name;
  return (
    all.some(named(`-webkit-${declaration.property}`)) ||
    all.slice(0, all.indexOf(declaration)).some(named(declaration.property))
  );
}

function newFeature(node: CssNode, property: string | undefined): string | false {
  switch (node.type) {
    case 'Atrule':
      return isTooNew(part(atRules, node.name)) && `@${node.name}`;
    case 'Feature':
      return isTooNew(part(part(atRules, node.kind), node.name)) && `(${node.name})`;
    case 'NestingSelector':
      return isTooNew(part(selectors, 'nesting')) && 'nesting';
    case 'PseudoClassSelector':
    case 'PseudoElementSelector':
      return !node.name.startsWith('-') && isTooNew(part(selectors, node.name)) && `:${node.name}`;
    case 'Nth':
      return !!node.selector && isTooNew(selectors?.['nth-child']?.of_syntax) && ':nth-child(of)';
    case 'Declaration':
      return (
        !node.property.startsWith('-') && isTooNew(part(properties, node.property)) && node.property
      );
    case 'Function': {
      const {
        name,
        children: { first },
      } = node;
      const relative = first?.type === 'Identifier' && first.name === 'from';
      const feature = FUNCTIONS.get(name);
      return isTooNew(relative ? feature?.relative_syntax : feature) && `${name}()`;
    }
    case 'Dimension':
      return isTooNew(part(types?.length, node.unit)) && `the unit ${node.unit}`;
    case 'Identifier':
      return !!property && isNewKeyword(property, node.name) && `${property}: ${node.name}`;
    default:
      return false;
  }
}

/** What a style sheet uses that one of the oldest browsers lacks. */
export function newInCss(css: string): string[] {
  const found = new Set<string>();
  walk(parse(css, { parseCustomProperty: true }), function (node) {
    const declaration = node.type === 'Declaration' ? node : this.declaration;
    // A custom property takes any text, so a later one always wins.
    const custom = declaration?.property.startsWith('--');
    if (declaration && !custom && hasFallback(declaration, this.block)) return;
    const feature = newFeature(node, declaration?.property);
    if (feature) found.add(feature);
  });
  return [...found];
}
