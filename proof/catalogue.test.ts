import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { COMMANDS } from '../src/engine/commands/index.ts';
import {
  FORBIDDEN_IN_MULTI,
  LACKING,
  LACKING_BY_GROUP,
  LACKING_SUBCOMMANDS,
} from '../src/engine/commands/lacking.ts';
import { plain } from '../src/engine/testing.ts';
import { describeWithRedis } from './redis.ts';

const SUPPORTED = [...COMMANDS.values()].flatMap((command) => [
  command,
  ...(command.subcommands?.values() ?? []),
]);

function spoken(name: string) {
  return name.replace('|', ' ').toUpperCase();
}

describeWithRedis('the table of commands against real Redis', (redis) => {
  const real = new Map<string, { arity: number; flags: string[] }>();

  beforeAll(async () => {
    for (const command of plain(await redis().connect().send(['command']))) {
      for (const [name, arity, flags] of [command, ...command[9]]) real.set(name, { arity, flags });
    }
  });

  it('has every real command and subcommand either supported or lacking, and never both', () => {
    const lackingSubcommands = [...LACKING_SUBCOMMANDS].flatMap(([name, subcommands]) =>
      subcommands.map((subcommand) => `${name}|${subcommand}`),
    );
    const ours = [...SUPPORTED.map(({ name }) => name), ...LACKING, ...lackingSubcommands];
    expect(ours.sort()).toEqual([...real.keys()].sort());
  });

  it('has the real arities and flags', () => {
    for (const { name, arity, flags } of SUPPORTED) {
      const theirs = real.get(name);
      const kept = theirs.flags.filter((flag) => /^(readonly|write|denyoom|noscript)$/.test(flag));
      expect([name, arity, flags.toSorted()]).toEqual([name, theirs.arity, kept.sort()]);
    }
  });

  it('has each lacking command in its real group', async () => {
    const client = redis().connect();
    for (const [group, names] of LACKING_BY_GROUP) {
      for (const name of names) {
        const [, docs] = plain(await client.send(['command', 'docs', name]));
        expect([name, docs[docs.indexOf('group') + 1]]).toEqual([name, group]);
      }
    }
  });

  it('knows what is forbidden inside MULTI', () => {
    const forbidden = [...real].filter(([, { flags }]) => flags.includes('no_multi'));
    expect(FORBIDDEN_IN_MULTI).toEqual(
      new Map(forbidden.map(([name, { arity }]) => [name, arity])),
    );
  });

  it("has the hints, versions and groups of redis-cli's help", () => {
    const helpFor = (group) =>
      stripVTControlCharacters(
        execFileSync('redis-cli', ['-p', String(redis().port), 'help', `@${group}`]).toString(),
      )
        .replace(/ *\r?\n +summary: .*\r?\n +/g, ', ')
        .split(/\r?\n */);
    const help = new Map();
    for (const { name, hint, since, group } of SUPPORTED) {
      if (!help.has(group)) help.set(group, helpFor(group));
      expect(help.get(group)).toContain(`${`${spoken(name)} ${hint}`.trim()}, since: ${since}`);
    }
  });
});

describe('docs/compatibility.md', () => {
  const text = readFileSync(new URL('../docs/compatibility.md', import.meta.url), 'utf8');

  function listedUnder(heading) {
    const section = text.split(/^## /m).find((part) => part.startsWith(heading));
    const rows = section.split('\n').filter((line) => line.startsWith('|'));
    return [...rows.join().matchAll(/`([^`]+)`/g)].map(([, name]) => name).sort();
  }

  it('lists exactly the supported commands', () => {
    const runnable = SUPPORTED.filter(({ subcommands }) => !subcommands);
    expect(listedUnder('Supported')).toEqual(runnable.map(({ name }) => spoken(name)).sort());
  });

  it('lists exactly the lacking commands', () => {
    expect(listedUnder('Lacking')).toEqual([...LACKING].map(spoken).sort());
  });
});
