import { useEffect, type ReactNode } from 'react';
import { EMBEDDED, useRoute } from '../../platform/address/route.ts';
import { lazyPart } from '../../platform/kit/load.tsx';
import { useSetting } from '../../platform/storage/settings.ts';
import { usePresenting } from '../../stage/presenting.ts';
import { FaultBoundary } from './FaultBoundary.tsx';
import { Header } from './Header.tsx';
import { Page } from './Page.tsx';
import './app.css';

const Presentation = lazyPart(
  async () => (await import('../present/Presentation.tsx')).Presentation,
);
const Framed = lazyPart(async () => (await import('../framed/Framed.tsx')).Framed);

export function App(): ReactNode {
  const route = useRoute();
  const presenting = usePresenting();
  const theme = useSetting('theme');
  useEffect(() => {
    // An embed follows the page around it instead.
    const framed = new URLSearchParams(location.search).get('theme') ?? 'system';
    document.documentElement.dataset.theme = EMBEDDED ? framed : theme;
  }, [theme]);

  return (
    <>
      {!EMBEDDED && !presenting && <Header section={route.path[0]} />}
      <main tabIndex={-1}>
        <FaultBoundary key={route.path[0]}>
          <Page route={route} />
        </FaultBoundary>
      </main>
      {presenting && <Presentation />}
      {EMBEDDED && <Framed />}
    </>
  );
}
