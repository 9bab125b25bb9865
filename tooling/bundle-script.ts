import { build, type Rollup } from 'vite';

export interface BundledScript {
  /** A classic script. Its last expression gives the entry's default export. */
  readonly text: string;
  /** The files that went into it. */
  readonly files: readonly string[];
}

/** One module and all that it imports, as text for another JavaScript engine to evaluate. */
export async function bundleScript(entry: string): Promise<BundledScript> {
  const [{ output }] = (await build({
    configFile: false,
    envDir: false,
    logLevel: 'warn',
    publicDir: false,
    build: {
      write: false,
      target: 'es2023',
      lib: { entry, formats: ['iife'], name: 'exported' },
      rolldownOptions: {
        output: {
          strict: true,
          // Short, since it is parsed for every program that starts. Programs can see class names.
          minify: { compress: false, mangle: { keepNames: { class: true, function: false } } },
        },
      },
    },
  })) as [Rollup.RollupOutput];
  const [{ code, moduleIds }] = output;
  return {
    text: `(() => {${code}\nreturn exported;})()`,
    files: moduleIds.filter((id) => !id.startsWith('\0')),
  };
}
