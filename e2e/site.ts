import { fileURLToPath } from 'node:url';

/** Playwright's settings for building the site and serving it. E2E_PORT overrides the port. */
export function servedSite(usualPort = 4790) {
  const port = Number(process.env.E2E_PORT ?? usualPort);
  // Built apart from dist/, so that a test run never changes a site that is being served.
  const site = `node_modules/.cache/e2e-${port}`;
  return {
    port,
    folder: site,
    // A sub-path, because the site must work from any.
    baseURL: `http://127.0.0.1:${port}/class/redis/`,
    webServer: {
      // Vite allows one preview for each project, but this one may run beside `npm start`.
      command: `vite build --logLevel warn --outDir ${site} && vite preview --outDir ${site} --base /class/redis/ --port ${port} --strictPort --bypass-lock`,
      cwd: fileURLToPath(new URL('..', import.meta.url)),
      port,
      timeout: 300_000,
    },
  };
}
