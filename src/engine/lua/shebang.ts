import type { Bytes } from '../bytes.ts';

const FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys'];

export interface Shebang {
  /** The script less its `#!` line. The line break stays, so that line numbers hold. */
  readonly body: Bytes;
  /** Undefined without a `#!` line. */
  readonly flags?: readonly Bytes[];
  readonly problem?: Bytes;
}

export function readShebang(source: Bytes): Shebang {
  if (!source.startsWith('#!')) return { body: source };
  const end = source.indexOf('\n');
  if (end < 0) return { body: '', problem: 'Invalid script shebang' };

  const body = source.slice(end);
  const [engine, ...options] = source.slice(0, end).match(/[^ \t\v\f\r]+/g) ?? [];
  if (engine !== '#!lua') {
    return { body, problem: `Unexpected engine in script shebang: ${engine}` };
  }
  const flags: Bytes[] = [];
  for (const option of options) {
    if (!option.startsWith('flags=')) {
      return { body, problem: `Unknown lua shebang option: ${option}` };
    }
    for (const flag of option === 'flags=' ? [] : option.slice('flags='.length).split(',')) {
      if (!FLAGS.includes(flag)) {
        return { body, problem: `Unexpected flag in script shebang: ${flag}` };
      }
      flags.push(flag);
    }
  }
  return { body, flags };
}
