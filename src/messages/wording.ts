interface Caused {
  readonly cause: string;
}

/** One language's words for every cause of a problem. */
export type Wording<Problem extends Caused> = {
  readonly [Cause in Problem['cause']]: (problem: Problem & { readonly cause: Cause }) => string;
};

export function say<Problem extends Caused>(wording: Wording<Problem>, problem: Problem): string {
  return wording[problem.cause as Problem['cause']](problem);
}

const MAX_QUOTED = 160;

/** The start of a reply on one line, to stand inside a sentence. */
export function quoteBriefly(reply: string): string {
  const start = reply.slice(0, MAX_QUOTED).replace(/\s+/g, ' ').trim();
  const shown = reply.length > MAX_QUOTED ? `${start}…` : start;
  return shown.startsWith('"') ? shown : `“${shown}”`;
}
