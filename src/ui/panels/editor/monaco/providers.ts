import * as monaco from 'monaco-editor/editor';
import { MAX_CASE_LINES } from '../../../../lesson/limits.ts';
import { loadCommandTable } from '../../../platform/content/command-table.ts';
import { currentLanguage } from '../../../platform/words/language.ts';
import {
  commandAt,
  suggestInLesson,
  suggestInProgram,
  type Completions,
  type Vocabulary,
} from '../assist.ts';
import type { Marker } from '../types.ts';

/** Providers belong to a whole language, and find here the markers of one editor. */
export const MARKERS = new WeakMap<monaco.editor.ITextModel, readonly Marker[]>();

const FIX_COMMAND = 'multi-exec.fix';
const LINES_OF_A_CHAIN = 20;

async function loadVocabulary(): Promise<Vocabulary> {
  const { language, words } = currentLanguage();
  return { table: await loadCommandTable(), language, words: words.editor };
}

function listOf(
  offer: Completions | undefined,
  at: monaco.Position,
): monaco.languages.CompletionList {
  return {
    suggestions: (offer?.entries ?? []).map(({ name, hint, summary }) => ({
      label: { label: name, detail: hint && ` ${hint}`, description: summary },
      kind: monaco.languages.CompletionItemKind.Function,
      insertText: name,
      detail: `${name} ${hint}`,
      documentation: summary,
      range: new monaco.Range(at.lineNumber, (offer?.from ?? 0) + 1, at.lineNumber, at.column),
    })),
  };
}

function registerCompletion(
  id: string,
  triggerCharacters: string[],
  linesBefore: number,
  suggest: typeof suggestInLesson,
): void {
  monaco.languages.registerCompletionItemProvider(id, {
    triggerCharacters,
    async provideCompletionItems(model, at) {
      const from = new monaco.Position(Math.max(at.lineNumber - linesBefore, 1), 1);
      const typed = model.getValueInRange(monaco.Range.fromPositions(from, at));
      return listOf(suggest(typed, await loadVocabulary()), at);
    },
  });
}

export function registerProviders(): void {
  registerCompletion('lesson', ['@'], MAX_CASE_LINES, suggestInLesson);
  registerCompletion('javascript', ['.'], LINES_OF_A_CHAIN, suggestInProgram);

  monaco.languages.registerHoverProvider(['lesson', 'javascript'], {
    async provideHover(model, at) {
      const word = model.getWordAtPosition(at);
      const line = model.getLineContent(at.lineNumber);
      const entry = word && commandAt(line, word.startColumn - 1, await loadVocabulary());
      if (!entry) return undefined;
      const usage = `${entry.name} ${entry.hint}`.trim();
      return { contents: [{ value: `\`${usage}\`` }, { value: entry.summary }] };
    },
  });

  monaco.editor.registerCommand(FIX_COMMAND, (_, apply: () => void) => apply());
  monaco.languages.registerCodeActionProvider(['lesson', 'javascript'], {
    provideCodeActions: (model, range) => ({
      actions: (MARKERS.get(model) ?? []).flatMap(({ line, fix }) =>
        fix && line >= range.startLineNumber && line <= range.endLineNumber
          ? {
              title: fix.label,
              kind: 'quickfix',
              isPreferred: true,
              command: { id: FIX_COMMAND, title: fix.label, arguments: [fix.apply] },
            }
          : [],
      ),
      dispose: () => undefined,
    }),
  });
}
