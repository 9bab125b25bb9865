export type TranscriptProblem = { readonly line: number } & (
  | { readonly cause: 'stray-text' | 'quotes' | 'curly-quote' | 'stray-end' | 'stray-late-reply' }
  | { readonly cause: 'client-number' | 'unknown-directive' | 'late-start'; readonly found: string }
  | { readonly cause: 'directive-usage'; readonly usage: string }
  | { readonly cause: 'pipeline-not-ended' | 'pipeline-already-open'; readonly client: number }
  | { readonly cause: 'ambiguous-end' }
);
