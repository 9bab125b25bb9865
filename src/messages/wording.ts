interface Caused {
  readonly cause: string;
}

/** One language's words for every cause of a problem. */
export type Wording<Problem extends Caused, Said = string> = {
  readonly [Cause in Problem['cause']]: (problem: Problem & { readonly cause: Cause }) => Said;
};

export function say<Problem extends Caused, Said>(
  wording: Wording<Problem, Said>,
  problem: Problem,
): Said {
  return wording[problem.cause as Problem['cause']](problem);
}

const MAX_QUOTED = 160;

/** The start of a reply on one line, to stand inside a sentence. */
export function quoteBriefly(reply: string): string {
  const start = reply.slice(0, MAX_QUOTED).replace(/\s+/g, ' ').trim();
  const shown = reply.length > MAX_QUOTED ? `${start}…` : start;
  return shown.startsWith('"') ? shown : `“${shown}”`;
}
