import { useMemo, useState } from 'react';
import { atSize, sameSize, sizesOf } from '../../../lab/scenario.ts';
import type { Scenario, ScenarioEdit, Size } from '../../../lab/scenario.ts';
import { keptSize } from './address.ts';
import type { Work } from './work.ts';

/** The scenario on stage: the student's code, with their own clients or at one of the goal's sizes. */
export interface Staging {
  /** With the student's code and number of clients. */
  readonly own: Scenario;
  /** Names those two. */
  readonly ownEdition: string;
  readonly scenario: Scenario;
  /** Names all that differs from the scenario's file, the size on stage included. */
  readonly edition: string;
  readonly edits: Omit<ScenarioEdit, 'order'>;
  /** Absent while the stage shows `own`. */
  readonly size: Size | undefined;
  /** Gives the scenario that the stage will have. */
  readonly show: (size: Size | undefined) => Scenario;
  /** Goes back to the size that the file opens at. */
  readonly reset: () => void;
}

export function useStaging(original: Scenario, { programs, clients }: Work): Staging {
  // The same code may come as new objects, as it does from another tab.
  const ownEdition = JSON.stringify({ programs, clients });
  const { own, sized } = useMemo(() => {
    const edited = { ...original, ...(JSON.parse(ownEdition) as Partial<Scenario>) };
    return { own: edited, sized: sizesOf(original).map((size) => atSize(edited, size)) };
  }, [original, ownEdition]);
  const opening = original.openingSize ?? null;
  const [chosen, setChosen] = useState(keptSize);
  const index = chosen === undefined ? opening : chosen;
  // A size has its own number of clients.
  const edition = JSON.stringify({
    programs,
    clients: index === null ? clients : undefined,
    size: index === opening ? undefined : index,
  });
  const edits = useMemo(() => JSON.parse(edition) as Staging['edits'], [edition]);

  function show(size: Size | undefined): Scenario {
    const isOwn = !size || sameSize(size, { ...own, setup: [] });
    const next = isOwn ? -1 : sizesOf(original).findIndex((each) => sameSize(each, size));
    setChosen(next < 0 ? null : next);
    return sized[next] ?? own;
  }

  return {
    own,
    ownEdition,
    scenario: sized[index ?? -1] ?? own,
    edition,
    edits,
    size: sizesOf(original)[index ?? -1],
    show,
    reset: () => setChosen(undefined),
  };
}
