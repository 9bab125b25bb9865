import { fileURLToPath } from 'node:url';
import { build, type Plugin, type Rollup } from 'vite';
import { BUILD_TARGETS } from './browsers.ts';

const ENTRY = fileURLToPath(new URL('../src/embed/element.ts', import.meta.url));

async function bundleLoader(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    build: {
      write: false,
      target: BUILD_TARGETS,
      lib: { entry: ENTRY, formats: ['iife'], name: 'multiExec' },
    },
  })) as [Rollup.RollupOutput];
  return output[0].code;
}

/** Adds `embed.js`, a classic script that stands apart from the site's modules. */
export function embedLoader(): Plugin {
  return {
    name: 'embed-loader',
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'embed.js', source: await bundleLoader() });
    },
    configureServer({ middlewares }) {
      middlewares.use('/embed.js', (_request, response, next) => {
        bundleLoader().then(
          (code) => response.setHeader('Content-Type', 'text/javascript').end(code),
          next,
        );
      });
    },
  };
}
