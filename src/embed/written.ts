// The text that a blogger wrote inside the element. `innerText` will not do: it is empty while a post
// is hidden, and it takes in whatever a theme has added to a code block.

const CONTROLS = 'button,[role=button],select,svg,script,style,noscript,iframe';
/** Longer than any "Copy to clipboard". */
const MAX_LABEL_LENGTH = 20;

/** A theme's Copy button, language label or line number. */
function isFurniture(element: Element, style: CSSStyleDeclaration): boolean {
  const text = element.textContent.trim();
  const beside = !element.closest('code') && !element.querySelector('code');
  return (
    element.matches(CONTROLS) ||
    style.display === 'none' ||
    (beside && Boolean(element.closest('pre')?.querySelector('code'))) ||
    (beside && element.matches('[class*=copy i]') && text.length <= MAX_LABEL_LENGTH) ||
    (/^\d+$/.test(text) && (style.userSelect || style.webkitUserSelect) === 'none')
  );
}

function textOf(root: Element): string {
  let text = '';
  // Highlighters end lines with <br> or a block, and some put a line break after that too.
  let broken = false;
  function breakLine(): void {
    if (!text || text.endsWith('\n')) return;
    text += '\n';
    broken = true;
  }
  function read(parent: Element): void {
    const inRow = /flex|table-row$/.test(getComputedStyle(parent).display);
    for (const node of parent.childNodes) {
      if (node instanceof Text) {
        text += broken ? node.data.replace(/^\n/, '') : node.data;
        broken = false;
      } else if (node instanceof Element) {
        const style = getComputedStyle(node);
        if (node.matches('br')) {
          text += '\n';
          broken = true;
        } else if (!isFurniture(node, style)) {
          const block = !inRow && !/^inline|^contents/.test(style.display);
          if (block) breakLine();
          read(node);
          if (block) breakLine();
        }
      }
    }
  }
  read(root);
  return text;
}

/** Its <pre> blocks or, where it has none, all that it holds. */
export function writtenIn(element: Element): string {
  const blocks = element.querySelectorAll('pre');
  // Line numbers may have a <pre> of their own.
  return Array.from(blocks.length > 0 ? blocks : [element], textOf)
    .filter((text) => /[^\d\s]/.test(text))
    .join('\n');
}
