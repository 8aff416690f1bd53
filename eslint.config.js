import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// Imports run one way: each layer lists the layers it may use.
const LAYERS = {
  model: [],
  analysis: ['model'],
  datasources: ['model'],
  core: ['model', 'analysis', 'datasources'],
  jobs: ['model', 'analysis', 'datasources', 'core'],
  schema: ['model'],
  resolvers: ['model', 'schema', 'core'],
  server: ['model', 'schema', 'resolvers', 'core'],
  cli: ['model', 'core', 'app', 'testnet'],
};
const EVERYTHING = [...Object.keys(LAYERS), 'app', 'testnet', 'bench', 'scripts', 'test'];

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const forbidden = EVERYTHING.filter((other) => other !== layer && !allowed.includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})(/|\\.ts$)`,
    message: `src/${layer} may import only: ${allowed.join(', ') || 'itself'}.`,
  };
  return {
    files: [`src/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
});

export default defineConfig(
  { ignores: ['dist', 'data', '.cache', '**/generated'] },
  js.configs.recommended,
  {
    files: ['**/*.js'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['{src,testnet,bench,scripts}/**/*.ts', 'dashboard/src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: ['tsconfig.build.json', 'dashboard/tsconfig.json'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      // An async function turns a synchronous throw into a rejection, which is reason enough.
      '@typescript-eslint/require-await': 'off',
    },
  },
  layerRules,
  {
    files: ['dashboard/src/**/*.{ts,tsx}'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^(\\.\\./)+src/', message: 'The dashboard uses only the public API.' }] },
      ],
    },
  },
);
