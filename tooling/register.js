// `node --import ./tooling/register.js FILE.ts` runs the source with no build.

import { register } from 'node:module';
import 'tsx';

register('./node-hooks.ts', import.meta.url);
