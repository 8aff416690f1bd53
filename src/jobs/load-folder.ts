import { readdir } from 'node:fs/promises';
import { extname } from 'node:path';

/** The default export of each module that lies directly in a folder of `jobs/`, in order of name. */
export async function loadFolder<T>(name: string): Promise<T[]> {
  const folder = new URL(`./${name}/`, import.meta.url);
  const files = (await readdir(folder)).filter((file) => extname(file) === extname(import.meta.url)).sort();
  const modules = files.map((file) => import(new URL(file, folder).href) as Promise<{ default: T }>);
  return (await Promise.all(modules)).map((module) => module.default);
}
