import type { FrameMessage, HostMessage } from '../ui/platform/environment/messages.ts';
import { frameAddress, ownText } from './content.ts';
import { onThemeChange, themeAround } from './theme.ts';

const SITE = (document.currentScript as HTMLScriptElement).src;
/** Enough for a lesson's opening, so that the post is laid out once. */
const FIRST_HEIGHT = { narrow: 640, wide: 720 };
/** On a phone the narration, the terminal and Next must still fit on one screen. */
const MAX_HEIGHT = { narrow: 760, wide: 1200 };
/** 38rem, where the stage changes its layout, and the frame's border. */
const NARROW_WIDTH = 610;

/** An important inline style is the one thing that no style sheet of the host can override. */
function force(element: HTMLElement, styles: string): void {
  element.style.cssText += styles.replaceAll(';', '!important;');
}

/** Gives the function that shows it again. Bare text has no style, so it is emptied. */
function hide(node: Node): () => void {
  if (node instanceof HTMLElement) {
    const { cssText } = node.style;
    force(node, 'display:none;');
    return () => (node.style.cssText = cssText);
  }
  const { nodeValue } = node;
  node.nodeValue = '';
  return () => (node.nodeValue = nodeValue);
}

class MultiExec extends HTMLElement {
  static observedAttributes = ['lesson', 'src', 'link', 'page', 'lang', 'from', 'to', 'theme'];

  #frame: HTMLIFrameElement | undefined;
  #text: Promise<string | undefined> | undefined;
  #width = 0;
  /** Until the frame is shown, the element keeps its room for it. */
  #shown = false;
  /** The element's own contents that are hidden, each with the way to bring it back. */
  #hidden = new Map<Node, () => void>();

  #nearing = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#open(),
    { rootMargin: '300px' },
  );
  #resizing = new ResizeObserver(() => {
    if (this.#width === this.offsetWidth) return;
    this.#width = this.offsetWidth;
    this.#setHeight();
  });
  /** A framework that hydrates the post removes children that it did not make. */
  #children = new MutationObserver(
    () => this.#frame && this.#frame.parentNode !== this && this.append(this.#frame),
  );

  connectedCallback(): void {
    force(
      this,
      'display:flow-root;position:relative;margin-block:16px;overflow:auto;box-sizing:content-box;',
    );
    this.#setHeight();
    this.#resizing.observe(this);
    // The parser may not have reached the end of a <pre> inside.
    if (document.readyState === 'loading') {
      document.addEventListener('DOMContentLoaded', () => this.#nearing.observe(this));
    } else this.#nearing.observe(this);
  }

  disconnectedCallback(): void {
    for (const observer of [this.#nearing, this.#resizing, this.#children]) observer.disconnect();
    removeEventListener('message', this.#hear);
    this.#frame?.remove();
    this.#frame = undefined;
    this.#shown = false;
    for (const restore of this.#hidden.values()) restore();
    this.#hidden.clear();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (!this.#frame || before === after) return;
    if (name === 'theme') {
      this.sendTheme();
    } else {
      this.disconnectedCallback();
      this.connectedCallback();
    }
  }

  sendTheme(): void {
    if (this.#frame) this.#tell({ multiExec: 'theme', theme: this.#theme() });
  }

  #theme(): string {
    return this.getAttribute('theme') || themeAround(this);
  }

  #open(): void {
    this.#nearing.disconnect();
    const frame = document.createElement('iframe');
    frame.title = this.title || 'multi-exec';
    frame.src = frameAddress(this, SITE, this.#theme());
    force(
      frame,
      'all:initial;visibility:inherit;display:block;box-sizing:border-box;width:100%;border:1px solid #8885;border-radius:10px;',
    );
    // The element's own contents are read until the frame has something to show in their place.
    if (this.firstElementChild || this.textContent.trim())
      force(frame, 'position:absolute;top:0;visibility:hidden;');
    this.#frame = frame;
    this.#text = frame.src.endsWith('#/inline') ? ownText(this) : undefined;
    this.#setHeight();
    addEventListener('message', this.#hear);
    this.append(frame);
    this.#children.observe(this, { childList: true });
  }

  #setHeight(asked?: number): void {
    const column = this.offsetWidth < NARROW_WIDTH ? 'narrow' : 'wide';
    // A lab scenario always fills the greatest height.
    const first = this.matches('[page^="lab/"],[link*="#/lab/"]') ? MAX_HEIGHT : FIRST_HEIGHT;
    const height = `height:${Math.min(asked ?? first[column], MAX_HEIGHT[column])}px;`;
    if (!this.#shown) force(this, height);
    if (this.#frame) force(this.#frame, height);
  }

  #tell(message: HostMessage): void {
    this.#frame?.contentWindow?.postMessage(message, '*');
  }

  #hear = ({ source, data }: MessageEvent<FrameMessage | null>): void => {
    if (!this.#frame || source !== this.#frame.contentWindow) return;
    if (data?.multiExec === 'ready') this.sendTheme();
    if (data?.multiExec === 'showing') this.#show(this.#frame, data.staged);
    // The border takes two pixels of the frame's height.
    if (data?.multiExec === 'height') this.#setHeight(data.height + 2);
    if (data?.multiExec === 'wants-text') {
      void this.#text?.then((text) =>
        this.#tell({ multiExec: 'text', text, src: this.getAttribute('src') }),
      );
    }
  };

  #show(frame: HTMLIFrameElement, staged: boolean): void {
    force(frame, 'position:static;visibility:inherit;');
    force(this, 'height:auto;');
    this.#shown = true;
    if (!staged) return;
    for (const child of this.childNodes) {
      if (child !== frame && !this.#hidden.has(child)) this.#hidden.set(child, hide(child));
    }
  }
}

// A blog may include the script once for each snippet.
if (!customElements.get('multi-exec')) {
  customElements.define('multi-exec', MultiExec);
  const followTheme = (): void =>
    onThemeChange(() => {
      for (const element of document.querySelectorAll<MultiExec>('multi-exec')) element.sendTheme();
    });
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', followTheme);
  else followTheme();
}
