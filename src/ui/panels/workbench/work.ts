import type { ProgramText, Scenario } from '../../../lab/scenario.ts';
import { savedWork, useVersions } from '../../platform/history/saved-work.ts';
import { saveText } from '../../platform/history/typing.ts';
import type { ContentOf, Version } from '../../platform/history/version.ts';
import { useProgress } from '../../platform/storage/progress.ts';

/** Each is absent while it is the scenario's own. */
interface Edits {
  readonly programs?: readonly ProgramText[] | undefined;
  readonly clients?: number | undefined;
}

/** What a student has done in one scenario. */
export interface Work extends Edits {
  readonly solved: boolean;
  readonly raceFound: boolean;
  /** The student's own code, while a reset or the solution stands in its place. */
  readonly setAside: readonly ProgramText[] | undefined;
  readonly hasEarlier: boolean;
  readonly edit: (edits: Edits) => void;
}

export function samePrograms(a: readonly ProgramText[], b: readonly ProgramText[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ client, text }, index) => client === b[index]?.client && text === b[index]?.text)
  );
}

function codeIn(versions: readonly Version[], name: string): ContentOf<'code'>[] {
  return versions.flatMap(({ work, content }) =>
    work === name && content.kind === 'code' ? [content] : [],
  );
}

/** `scenario` is the Markdown of one that is not built in, with which the history opens it again. */
export function useWork(id: string, original: Scenario, scenario: string | undefined): Work {
  const name = `lab/${id}`;
  const code = codeIn(useVersions(), name);
  const { solved, racesFound } = useProgress(({ value }) => value);
  const own = code.find(({ programs }) => programs && !samePrograms(programs, original.solution));

  function edit(edits: Edits): void {
    const { programs, clients } = {
      ...codeIn(savedWork.store.getState().versions, name)[0],
      ...edits,
    };
    const content = {
      programs: programs && [...programs],
      clients,
      title: original.title,
      scenario,
    };
    saveText(savedWork, name, { kind: 'code', ...content });
  }

  return {
    programs: code[0]?.programs,
    clients: code[0]?.clients,
    solved: solved.includes(id),
    raceFound: racesFound.includes(id),
    setAside: own === code[0] ? undefined : own?.programs,
    hasEarlier: code.slice(1).some(({ programs }) => programs),
    edit,
  };
}
