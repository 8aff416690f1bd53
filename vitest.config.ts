import { pathToFileURL } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    // Generous: these only end a hang. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    tags: [{ name: 'slow', description: 'Run only by `npm run test:all`.' }],
    // On a crowded machine, one of the product's own deadlines can pass in mid-test.
    retry: process.env.CI === 'true' ? 1 : 0,
    maxWorkers: 4,
    // Loading the app anew for each file would cost more than most of them take to run.
    isolate: false,
    execArgv: ['--import', pathToFileURL('test/support/keep-compiled.js').href],
    // One copy of graphql: Vite would give our sources its ES build, and the libraries its CommonJS one.
    alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }],
  },
});
