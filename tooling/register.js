// `node --import ./tooling/register.js FILE.ts` runs the source with no build.

import { register } from 'node:module';
import { register as registerTypeScript } from 'tsx/esm/api';

// Importing `tsx` would leave out worker threads.
registerTypeScript();
register('./node-hooks.ts', import.meta.url);
