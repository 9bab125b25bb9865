import type { Wording } from './wording.ts';

export type CliFailure =
  | { readonly cause: 'no-file-given' | 'loopback-only' | 'not-built' }
  | {
      readonly cause:
        | 'unexpected'
        | 'no-value'
        | 'bad-port'
        | 'bad-language'
        | 'file-missing'
        | 'file-too-large'
        | 'file-not-text'
        | 'port-busy';
      readonly subject: string;
    }
  | {
      readonly cause: 'file-unreadable' | 'cannot-listen';
      readonly subject: string;
      readonly code: string;
    };

/** Everything that the command line says, in one language. */
export interface CliWords {
  readonly help: (sitePort: number, redisPort: number) => string;
  readonly failures: Wording<CliFailure>;
  readonly playground: string;
  readonly network: string;
  readonly listening: (address: string) => string;
  readonly stop: string;
  readonly differs: string;
  readonly written: string;
  readonly actual: string;
  readonly noReply: string;
  readonly mend: string;
}
