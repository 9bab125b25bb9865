import { LANGUAGES } from '../../language.ts';
import { MAX_LESSON_MB } from '../../lesson/limits.ts';
import type { CliWords } from '../cli-words.ts';

const TAGS = LANGUAGES.toSorted().join(' or ');

export const cli: CliWords = {
  help: (sitePort, redisPort) => `multi-exec: a playground that teaches Redis transactions

Usage
  multi-exec [--port N] [--host]  serve the playground (port ${sitePort})
  multi-exec run FILE             play a transcript, lesson or article; "-" reads standard input
  multi-exec server [--port N]    answer Redis clients on 127.0.0.1 (port ${redisPort})

Options
  --port N          the port to listen on; 0 takes any free one
  --host [ADDRESS]  offer the playground to the local network too
  --lang LANGUAGE   ${TAGS}, for messages
  -h, --help        show this help
  -v, --version     show the version

"run" exits with 0 if every written reply agrees, 1 if one differs, and 2 if it cannot read FILE.`,
  failures: {
    unexpected: ({ subject }) => `Did not expect "${subject}" here. See multi-exec --help.`,
    'no-value': ({ subject }) => `${subject} needs a value. See multi-exec --help.`,
    'no-file-given': () => '"run" needs a file, or "-" for standard input.',
    'bad-port': ({ subject }) => `A port is a number from 0 to 65535, not "${subject}".`,
    'bad-language': ({ subject }) => `--lang takes ${TAGS}, not "${subject}".`,
    'loopback-only': () => '"server" has no password, so it listens on 127.0.0.1 only.',
    'not-built': () => 'The site is not built yet. Run "npm run build" first.',
    'file-missing': ({ subject }) => `${subject}: there is no such file.`,
    'file-unreadable': ({ subject, code }) => `${subject}: cannot be read as a file (${code}).`,
    'file-too-large': ({ subject }) => `${subject}: larger than ${MAX_LESSON_MB} MB. Split it.`,
    'file-not-text': ({ subject }) => `${subject}: not UTF-8 text. Save it again as UTF-8.`,
    'port-busy': ({ subject }) => `Port ${subject} is already in use. Choose another with --port.`,
    'cannot-listen': ({ subject, code }) =>
      `Cannot listen on ${subject} (${code}). Try another port or address.`,
  },
  playground: 'Playground:',
  network: 'On this network:',
  listening: (address) => `Listening for Redis clients on ${address}. The data is not saved.`,
  stop: 'Press Ctrl-C to stop.',
  differs: 'The written reply differs.',
  written: 'written:',
  actual: 'actual:',
  noReply: '(no reply)',
  mend: 'To mend it:',
};
