import type { Plugin } from 'vite';
import { bundleScript } from './bundle-script.ts';

const QUERY = /\?script$/;

/** `import text from './entry.ts?script'` gives that module bundled. Vite itself handles `?raw`. */
export function scriptImports(): Plugin {
  return {
    name: 'script-imports',
    enforce: 'pre',
    load: {
      filter: { id: QUERY },
      async handler(id) {
        const { text, files } = await bundleScript(id.replace(QUERY, ''));
        for (const file of files) this.addWatchFile(file);
        return { code: `export default ${JSON.stringify(text)};`, moduleType: 'js' };
      },
    },
  };
}
