import { splitSections } from '../lesson/fences.ts';
import type { CodeBlock } from '../lesson/lesson.ts';
import { LINE_BREAK } from '../transcript/lines.ts';
import type { ProgramText } from './definition.ts';

export interface LabFence extends CodeBlock {
  readonly role: 'settings' | 'size' | 'program' | 'check' | 'hint' | 'solution';
  /** What follows the role: nothing, or a client's number. */
  readonly rest: string;
}

export function asLabFence(block: CodeBlock): LabFence | undefined {
  const info = block.info.normalize('NFKC').toLowerCase();
  if (info === 'lab') return { ...block, role: 'settings', rest: '' };
  if (info === 'lab size') return { ...block, role: 'size', rest: '' };
  if (/^(?:md|markdown) hint$/.test(info)) return { ...block, role: 'hint', rest: '' };
  const [, role, rest = ''] =
    /^(?:js|javascript) (program|check|solution)\b ?(.*)/.exec(info) ?? [];
  return role ? { ...block, role: role as LabFence['role'], rest } : undefined;
}

export function labFences(markdown: string): LabFence[] {
  return splitSections(markdown, []).flatMap((section) =>
    section.type === 'code' ? (asLabFence(section) ?? []) : [],
  );
}

/** Tells a scenario from a lesson without reading its prose. */
export function isScenario(markdown: string): boolean {
  return labFences(markdown).some(({ role }) => role === 'program' || role === 'check');
}

/** A Chinese keyboard's colons, commas and digits count as the plain ones. */
export function readSetting(line: string): { name: string; value: string } {
  const [name = '', ...rest] = line.normalize('NFKC').toLowerCase().split(':');
  return { name: name.trim(), value: rest.join(':').trim() };
}

function fenceLines(info: string, text: string): string[] {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marker = '`'.repeat(longest + 1);
  return [marker + info, ...text.split(LINE_BREAK), marker];
}

export interface ScenarioEdit {
  /** They take the place of all the programs in the file. */
  readonly programs?: readonly ProgramText[];
  readonly clients?: number;
  /** The size to open at, as an index into `sizesOf`. Null takes the file's own away. */
  readonly size?: number | null;
  /** As `printOrder` writes it. An empty one takes the file's own away. */
  readonly order?: string;
}

/** The same file with the student's work in it. What it asks, and every other line, stays as it was. */
export function editScenario(markdown: string, edit: ScenarioEdit): string {
  const { programs, clients, size, order } = edit;
  let edited = markdown;
  if (programs) {
    const fences = programs.map(({ client, text }) =>
      fenceLines(client === undefined ? 'js program' : `js program ${client}`, text),
    );
    edited = replaceFences(edited, 'program', fences);
  }
  if (clients !== undefined) {
    edited = replaceSetting(keepGoal(edited, clients), 'clients', String(clients));
  }
  if (size !== undefined)
    edited = replaceSetting(edited, 'size', size === null ? '' : String(size + 1));
  if (order !== undefined) edited = replaceSetting(edited, 'order', order);
  return edited;
}

/** The number of clients of a file that names none. */
export function usualClients(fences: readonly LabFence[]): number {
  return Math.max(2, ...fences.map(({ role, rest }) => (role === 'program' ? Number(rest) : 0)));
}

function clientsIn(fence: LabFence | undefined): string | undefined {
  return fence?.text
    .split('\n')
    .map(readSetting)
    .findLast(({ name }) => name === 'clients')?.value;
}

/** Writes the file's own number of clients into its sizes, so that another makes it no easier. */
function keepGoal(markdown: string, clients: number): string {
  const fences = labFences(markdown);
  const own = clientsIn(fences.find(({ role }) => role === 'settings')) ?? usualClients(fences);
  if (Number(own) === clients) return markdown;
  const line = `clients: ${own}`;
  const sizes = fences
    .filter(({ role }) => role === 'size')
    .map((fence) => (clientsIn(fence) ? fence.text : `${line}\n${fence.text}`));
  const texts = sizes.includes(line) ? sizes : [...sizes, line];
  return replaceFences(
    markdown,
    'size',
    texts.map((text) => fenceLines('lab size', text)),
  );
}

function replaceSetting(markdown: string, name: string, value: string): string {
  const lines = labFences(markdown)
    .filter(({ role }) => role === 'settings')
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => line.trim());
  const others = lines.filter((line) => readSetting(line).name !== name);
  if (!value && others.length === lines.length) return markdown;
  const text = (value ? [`${name}: ${value}`, ...others] : others).join('\n');
  return replaceFences(markdown, 'settings', [fenceLines('lab', text)]);
}

/** Each new fence takes an old one's place. Any left over follow the last. */
function replaceFences(markdown: string, role: LabFence['role'], fresh: string[][]): string {
  const lines = markdown.split(LINE_BREAK);
  const all = labFences(markdown);
  const old = all.filter((fence) => fence.role === role);
  const spaced = (fences: string[][]): string[] => fences.flatMap((fence) => [...fence, '']);
  // Each entry stands for one line of the file, so that indexes hold while fences change length.
  const output = lines.map((line) => [line]);
  for (const [index, { line, text }] of old.entries()) {
    const body = text === '' && lines[line - 1]?.trim() ? 0 : text.split('\n').length;
    output.fill([], line - 2, line + body);
    const end = index === old.length - 1 ? undefined : index + 1;
    output[line - 2] = spaced(fresh.slice(index, end)).slice(0, -1);
  }
  if (old.length === 0) {
    const at = all[0] ? all[0].line - 2 : lines.length;
    output.splice(at, 0, spaced(fresh));
  }
  return output.flat().join(LINE_BREAK.exec(markdown)?.[0] ?? '\n');
}
