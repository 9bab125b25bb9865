import { useMemo, type ReactNode } from 'react';
import { readScenario, type Scenario } from '../../../lab/scenario.ts';
import { commandsIn } from '../../../lab/source/commands.ts';
import { Prose } from '../../panels/prose/Prose.tsx';
import { useTitle } from '../../platform/address/title.ts';
import { groupOf, GROUPS } from '../../platform/content/scenario-groups.ts';
import type { Catalog } from '../../platform/content/scenarios.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { useProgress } from '../../platform/storage/progress.ts';
import { useWords } from '../../platform/words/language.ts';
import './index.css';

interface Entry {
  readonly id: string;
  readonly number: number;
  readonly scenario: Scenario;
}

function Card({ id, number, scenario }: Entry): ReactNode {
  const { index } = useWords().lab;
  const progress = useProgress(({ value }) => value);
  const [solved, raceFound] = [progress.solved.includes(id), progress.racesFound.includes(id)];
  return (
    <li className="panel lab-card" data-solved={solved || undefined}>
      <h3>
        <span className="lab-card-mark" aria-hidden="true">
          {solved ? <Icon name="check" /> : number}
        </span>
        <a href={`#/lab/${id}`}>{scenario.title}</a>
      </h3>
      <Prose blocks={scenario.opening.slice(0, 1)} />
      <p className="lab-card-foot">
        {commandsIn(scenario.programs[0]?.text ?? '').map((name, at) => (
          <code key={at}>{name}</code>
        ))}
        {(solved || raceFound) && <b>{solved ? index.solved : index.broken}</b>}
      </p>
    </li>
  );
}

export function LabIndex({ catalog }: { catalog: Catalog }): ReactNode {
  const { nav, course } = useWords();
  const { index, crowd } = useWords().lab;
  const entries = useMemo(
    () =>
      Array.from(catalog, ([id, markdown], at): Entry => {
        return { id, number: at + 1, scenario: readScenario(markdown).scenario };
      }),
    [catalog],
  );
  const solved = useProgress(({ value }) => value.solved).filter((id) => catalog.has(id));
  const open = entries.find(({ id }) => !solved.includes(id));
  useTitle(nav.lab);
  return (
    <div className="page lab-index">
      <header className="lab-index-head">
        <div className="stack">
          <h1>{nav.lab}</h1>
          <p className="muted">{index.lead}</p>
        </div>
        <div className="stack">
          <a className="button primary" href={`#/lab/${open?.id ?? 'crowd'}`}>
            {solved.length > 0
              ? course.continueWith(open?.scenario.title ?? crowd.title)
              : index.start}
            <Icon name="right" />
          </a>
          <p className="muted">{index.tally(solved.length, entries.length)}</p>
        </div>
      </header>
      {GROUPS.map((group) => (
        <section key={group} className="lab-group" data-group={group}>
          <h2>{index[group].title}</h2>
          <p className="muted">{index[group].lead}</p>
          <ol>
            {entries
              .filter(({ id }) => groupOf(id) === group)
              .map((entry) => (
                <Card key={entry.id} {...entry} />
              ))}
            {group === 'crowd' && (
              <li className="panel lab-card">
                <h3>
                  <span className="lab-card-mark" aria-hidden="true">
                    <Icon name="play" />
                  </span>
                  <a href="#/lab/crowd">{crowd.title}</a>
                </h3>
                <p className="prose">{crowd.card}</p>
              </li>
            )}
          </ol>
        </section>
      ))}
    </div>
  );
}
