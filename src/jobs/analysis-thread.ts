import { getPriority, setPriority } from 'node:os';
import { serveThread } from '../datasources/threads.ts';

type Exports = Record<string, (...args: unknown[]) => unknown>;

// Each module loads on first use: rule sets and language tables are large, and many threads never need them.
const modules = new Map<string, Promise<Exports>>();

const analyses = {
  async invoke(url: string, name: string, args: unknown[]): Promise<unknown> {
    const module = modules.get(url) ?? (import(url) as Promise<Exports>);
    modules.set(url, module);
    return (await module)[name]?.(...args);
  },
};

export type Analyses = typeof analyses;

// When cores are short, the API's thread goes first. Only Linux keeps a priority for each thread.
if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + 5));

serveThread(analyses);
