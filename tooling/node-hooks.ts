import { readFile } from 'node:fs/promises';
import type { LoadHook } from 'node:module';
import { fileURLToPath } from 'node:url';

async function textOf(url: URL): Promise<string | undefined> {
  if (url.searchParams.has('raw')) return readFile(url, 'utf8');
  if (!url.searchParams.has('script')) return undefined;
  // Vite takes a while to load, and most commands import no script.
  const { bundleScript } = await import('./bundle-script.ts');
  return (await bundleScript(fileURLToPath(url))).text;
}

/** Gives Node the `?raw` and `?script` imports that Vite has. */
export const load: LoadHook = async (url, context, nextLoad) => {
  const text = url.startsWith('file:') ? await textOf(new URL(url)) : undefined;
  if (text === undefined) return nextLoad(url, context);
  const source = `export default ${JSON.stringify(text)};`;
  return { format: 'module', source, shortCircuit: true };
};
