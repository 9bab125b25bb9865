import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on PATH. A missing one fails the test, and is never a reason to skip it. */
export function findProgram(name: string, debianPackage: string) {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((candidate) => existsSync(candidate));
  if (!path)
    throw new Error(`${name} is not installed. On Debian: apt-get install ${debianPackage}`);
  return path;
}
