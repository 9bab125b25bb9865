import type { Lapse, Search } from '../lab/search-types.ts';

/** What the page and the command line both say beside the verdict of a search. */
export interface SearchWords {
  readonly stopped: Readonly<Record<NonNullable<Search['stopped']>, string>>;
  /** Follows the client and the line. */
  readonly runaway: string;
  /** Stands before the label of a demand. */
  readonly unmet: string;
  readonly stuck: (orders: bigint) => string;
  readonly sleepOutlastsLock: string;
  readonly keyLapses: (lapse: Lapse) => string;
  readonly oneSeed: string;
  readonly promptHolders: string;
  readonly instantCommands: string;
}
