import { useEffect, type ReactNode } from 'react';
import { useRoute } from '../../platform/address/route.ts';
import { environment } from '../../platform/environment/environment.ts';
import { lazyPart } from '../../platform/kit/load.tsx';
import { useSetting } from '../../platform/storage/settings.ts';
import { usePresenting } from '../../stage/presenting.ts';
import { FaultBoundary } from './FaultBoundary.tsx';
import { Header } from './Header.tsx';
import { Page } from './Page.tsx';
import { Waiting } from './Waiting.tsx';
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
    document.documentElement.dataset.theme = environment.theme ?? theme;
  }, [theme]);

  return (
    <>
      {environment.form === 'site' && !presenting && <Header section={route.path[0]} />}
      <main tabIndex={-1}>
        <FaultBoundary key={route.path[0]}>
          <Page route={route} />
        </FaultBoundary>
      </main>
      <Waiting />
      {presenting && <Presentation />}
      {environment.form === 'embed' && <Framed />}
    </>
  );
}
