import { readLesson } from '../../../lesson/read.ts';
import { serve } from '../workers/serve.ts';

const methods = { readLesson: (markdown: string) => readLesson(markdown) };

export type ReaderMethods = typeof methods;

serve(methods);
