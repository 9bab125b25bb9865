import { parseArgs } from 'node:util';
import { isLanguage, type Language } from '../language.ts';
import { MAX_CLIENTS } from '../transcript/transcript.ts';
import { CliError } from './failure.ts';

export const SITE_PORT = 8379;
export const REDIS_PORT = 6379;
export const LOOPBACK = '127.0.0.1';
export const EVERY_ADDRESS = '0.0.0.0';

export type Request =
  | { readonly command: 'help' | 'version' }
  | { readonly command: 'site'; readonly host: string; readonly port: number }
  | { readonly command: 'server'; readonly port: number }
  | { readonly command: 'run'; readonly file: string; readonly against: string | undefined }
  | { readonly command: 'race'; readonly scenario: string; readonly clients: number | undefined };

const OPTIONS = {
  port: { type: 'string', short: 'p' },
  host: { type: 'string' },
  against: { type: 'string' },
  clients: { type: 'string' },
  lang: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

interface Parsed {
  readonly options: ReadonlyMap<string, string | undefined>;
  readonly positionals: readonly string[];
}

/** Not strict, since the messages of parseArgs are in English only. */
function parse(args: readonly string[]): Parsed {
  const isBareHost = (at: number): boolean =>
    args[at] === '--host' && /^(-|server$|run$|race$)/.test(args[at + 1] ?? '-');
  const { tokens, positionals } = parseArgs({
    args: args.map((arg, at) => (isBareHost(at) ? `--host=${EVERY_ADDRESS}` : arg)),
    options: OPTIONS,
    strict: false,
    tokens: true,
  });
  const options = tokens.filter((token) => token.kind === 'option');
  const nameOf = ({ name, rawName }: (typeof options)[number]): string =>
    Object.hasOwn(OPTIONS, name) ? `--${name}` : rawName;
  return { options: new Map(options.map((option) => [nameOf(option), option.value])), positionals };
}

export function languageIn(args: readonly string[]): Language {
  const language = parse(args).options.get('--lang');
  return isLanguage(language) ? language : 'en';
}

function check({ options, positionals }: Parsed, allowed: readonly string[], words: number): void {
  for (const [subject, value] of options) {
    if (![...allowed, '--lang'].includes(subject))
      throw new CliError({ cause: 'unexpected', subject });
    if (!value) throw new CliError({ cause: 'no-value', subject });
    if (subject === '--lang' && !isLanguage(value)) {
      throw new CliError({ cause: 'bad-language', subject: value });
    }
    if (subject === '--port' && !(/^\d+$/.test(value) && Number(value) <= 65535)) {
      throw new CliError({ cause: 'bad-port', subject: value });
    }
    if (subject === '--clients' && !(/^[1-9]$/.test(value) && Number(value) <= MAX_CLIENTS)) {
      throw new CliError({ cause: 'bad-clients', subject: value });
    }
  }
  const extra = positionals[words];
  if (extra !== undefined) throw new CliError({ cause: 'unexpected', subject: extra });
}

export function readRequest(args: readonly string[]): Request {
  const parsed = parse(args);
  const { options } = parsed;
  const [command, file] = parsed.positionals;
  if (options.has('--help') || command === 'help') return { command: 'help' };
  if (options.has('--version')) return { command: 'version' };
  if (command === 'run') {
    check(parsed, ['--against'], 2);
    if (file === undefined) throw new CliError({ cause: 'no-file-given' });
    return { command, file, against: options.get('--against') };
  }
  if (command === 'race') {
    check(parsed, ['--clients'], 2);
    if (file === undefined) throw new CliError({ cause: 'no-scenario-given' });
    const clients = options.get('--clients');
    return { command, scenario: file, clients: clients ? Number(clients) : undefined };
  }
  if (command === 'server') {
    if (options.has('--host')) throw new CliError({ cause: 'loopback-only' });
    check(parsed, ['--port'], 1);
    return { command, port: Number(options.get('--port') ?? REDIS_PORT) };
  }
  check(parsed, ['--port', '--host'], 0);
  const port = Number(options.get('--port') ?? SITE_PORT);
  return { command: 'site', host: options.get('--host') ?? LOOPBACK, port };
}
