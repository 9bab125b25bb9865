import { defineConfig } from 'vitest/config';
import { scriptImports } from './tooling/script-imports.ts';

export default defineConfig({
  plugins: [scriptImports()],
  test: {
    include: ['{src,tooling,proof}/**/*.test.ts'],
    // Only a guard against hangs: speed is measured by `npm run bench`.
    testTimeout: 120_000,
  },
});
