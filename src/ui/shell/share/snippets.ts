import type { Language } from '../../../language.ts';
import { hashOf, type Target } from './target.ts';

export interface Embedding {
  readonly site: string;
  readonly target: Target;
  readonly title: string;
  readonly lang: Language;
  readonly from: number | undefined;
  readonly to: number | undefined;
  /** Set where the transcript alone says all that the target does. */
  readonly transcript: string | undefined;
}

const FRAME_HEIGHT = 720;

/** Braces too, which Vue, Hugo and Hexo would read as a template, and a blank line ends Markdown's HTML. */
function escaped(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replace(/\{|\n(?=[ \t]*\n)/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attribute([name, value]: readonly [string, string]): string {
  return ` ${name}="${escaped(value.replace(/\s+/g, ' ')).replaceAll('"', '&quot;')}"`;
}

function optionsOf({ lang, from, to }: Embedding): [string, string][] {
  return Object.entries({ lang, from, to }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
}

export function frameAddress(embedding: Embedding): string {
  const query = new URLSearchParams(optionsOf(embedding)).toString();
  return `${embedding.site}?embed&${query}${hashOf(embedding.target)}`;
}

export function elementSnippet(embedding: Embedding): string {
  const { site, target, transcript } = embedding;
  const script = `<script${attribute(['src', new URL('embed.js', site).href])} async></script>`;
  const content = transcript === undefined ? attribute([target.kind, target.value]) : '';
  const inside = transcript === undefined ? '' : `<pre>${escaped(transcript.trimEnd())}</pre>\n`;
  // Markdown leaves an unknown element alone only if its opening tag has a line to itself.
  return `${script}\n<multi-exec${content}${optionsOf(embedding).map(attribute).join('')}>\n${inside}</multi-exec>`;
}

export function iframeSnippet(embedding: Embedding): string {
  const attributes = Object.entries({
    src: frameAddress(embedding),
    title: embedding.title,
    width: '100%',
    height: String(FRAME_HEIGHT),
    loading: 'lazy',
    style: 'border: 1px solid #8885; border-radius: 10px',
  });
  return `<iframe${attributes.map(attribute).join('')}></iframe>`;
}
