import * as monaco from 'monaco-editor/editor';
import { MAX_CLIENTS } from '../../../../transcript/transcript.ts';

const CLIENTS = Array.from({ length: MAX_CLIENTS }, (_, index) => index + 1);

/** Monaco takes only hex colours, so the site's variables are read as they now stand. */
function colour(variable: string, client?: number): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.dataset.client = String(client);
  probe.style.color = `var(--${variable})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

function applyTheme(): void {
  const panel = colour('panel');
  const muted = colour('muted');
  const ink = colour('ink');
  const rule = (
    token: string,
    foreground: string,
    fontStyle = '',
  ): monaco.editor.ITokenThemeRule => ({
    token,
    foreground,
    fontStyle,
  });
  monaco.editor.defineTheme('site', {
    base: panel < '#8' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      rule('', ink),
      rule('comment', muted, 'italic'),
      rule('fence', muted),
      rule('keyword', colour('link')),
      rule('string', colour('success')),
      rule('regexp', colour('success')),
      rule('number', colour('note')),
      rule('code', colour('note')),
      rule('strong', ink, 'bold'),
      rule('reply', muted),
      rule('failure', colour('failure')),
      ...CLIENTS.map((client) => rule(`client${client}`, colour('client-ink', client), 'bold')),
    ],
    colors: {
      'editor.background': panel,
      'editor.foreground': ink,
      'editor.lineHighlightBackground': `${ink}0a`,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': ink,
      'editorBracketHighlight.foreground1': ink,
      'editorBracketHighlight.foreground2': ink,
      'editorBracketHighlight.foreground3': ink,
      'editorError.foreground': colour('failure'),
      'editorWidget.background': panel,
      'editorWidget.border': colour('edge'),
      'editorSuggestWidget.selectedBackground': colour('wash'),
      'editorSuggestWidget.selectedForeground': ink,
      'editorSuggestWidget.selectedIconForeground': ink,
      'editorSuggestWidget.highlightForeground': colour('link'),
      'editorSuggestWidget.focusHighlightForeground': colour('link'),
      'textLink.foreground': colour('link'),
    },
  });
  monaco.editor.setTheme('site');
  // A decoration can have a class, but not the `data-client` that carries a client's colour.
  for (const client of CLIENTS)
    document.body.style.setProperty(`--editor-client-${client}`, colour('client', client));
}

export function followTheme(): void {
  applyTheme();
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', applyTheme);
  new MutationObserver(applyTheme).observe(document.documentElement, {
    attributeFilter: ['data-theme'],
  });
}
