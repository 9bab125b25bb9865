import { useCallback, type ReactNode } from 'react';
import { ScenarioFile, ScenarioPlayer } from '../../panels/workbench/ScenarioPlayer.tsx';
import { handedTo, HANDED_SCENARIO } from '../../platform/address/handover.ts';
import type { Route } from '../../platform/address/route.ts';
import { loadCatalog, type Catalog } from '../../platform/content/scenarios.ts';
import { lazyPart, LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { NotFound } from '../../platform/kit/NotFound.tsx';
import { useLanguage } from '../../platform/words/language.ts';
import { LabIndex } from './LabIndex.tsx';

const CrowdPage = lazyPart(async () => (await import('./CrowdPage.tsx')).CrowdPage);

function Part({ route, catalog }: { route: Route; catalog: Catalog }): ReactNode {
  const id = route.path[1];
  if (id === undefined) return <LabIndex catalog={catalog} />;
  if (id === 'crowd') return <CrowdPage catalog={catalog} />;
  const handed = id === HANDED_SCENARIO ? handedTo(route).markdown : undefined;
  if (handed !== undefined) return <ScenarioPlayer markdown={handed} />;
  const markdown = catalog.get(id);
  if (markdown === undefined) return <NotFound />;
  return <ScenarioFile key={id} id={id} markdown={markdown} catalog={catalog} />;
}

/** `#/lab`, `#/lab/ID` and `#/lab/crowd`. */
export function LabPage({ route }: { route: Route }): ReactNode {
  const language = useLanguage();
  const { value: catalog, retry } = useLoad(useCallback(() => loadCatalog(language), [language]));
  return (
    <>
      {retry && <LoadFailure retry={retry} />}
      {catalog && <Part route={route} catalog={catalog} />}
    </>
  );
}
