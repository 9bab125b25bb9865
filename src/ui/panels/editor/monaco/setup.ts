import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/javascript/register';
import { LESSON_GRAMMAR } from './grammar.ts';
import { registerProviders } from './providers.ts';
import { followTheme } from './theme.ts';

self.MonacoEnvironment = {
  getWorker: () => new Worker(new URL('./editor.worker.ts', import.meta.url), { type: 'module' }),
};

monaco.languages.register({ id: 'lesson' });
monaco.languages.setMonarchTokensProvider('lesson', LESSON_GRAMMAR);
monaco.languages.setLanguageConfiguration('lesson', { wordPattern: /@?[\w-]+/g });
registerProviders();
followTheme();
