import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { App } from '../../src/app.ts';
import type { Listing } from '../../src/model/business.ts';
import type { Api } from './api.ts';
import { scratchFolder } from './stores.ts';

export function scratchFile(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

/** Everyone has the first, until an admin gives them `small`. */
export function smallPlanSettings() {
  const plans = [{ id: 'open' }, { id: 'small', scansPerDay: 3, exportRowsPerDay: 5 }];
  return { BLUEFROG_PLANS_FILE: scratchFile('plans.json', JSON.stringify({ default: 'open', plans })) };
}

export function discover(app: App, ...hosts: string[]) {
  return app.core.discovery.admit(
    'import',
    hosts.map((host) => ({ host })),
  );
}

export function listing(name: string, website: string | null, phone: string | null = null): Listing {
  const unknown = {
    reviewsAverage: null,
    ratingCount: null,
    latitude: null,
    longitude: null,
    openingHours: null,
  };
  return { name, address: 'Hauptstraße 1, Köln', website, phone, categories: [], queries: [], ...unknown };
}

/** The payload of a mutation that takes one `input`. */
export async function mutate(api: Api, name: string, type: string, input: object, fields: string) {
  const query = `mutation($input: ${type}!) { ${name}(input: $input) { ${fields} userErrors { code field message } } }`;
  const { data, errors } = await api.post(query, { input });
  expect(errors).toBeUndefined();
  return data[name];
}

export const createExport = (api: Api, input: object) =>
  mutate(api, 'exportCreate', 'ExportInput', { kind: 'DOMAINS', ...input }, 'link { url }');

export async function linkTo(api: Api, input: object): Promise<string> {
  const { link, userErrors } = await createExport(api, input);
  expect(userErrors).toEqual([]);
  return link.url;
}

/** The records of an export as JSON Lines. */
export async function exported(api: Api, input: object) {
  const response = await fetch(await linkTo(api, { format: 'JSONL', ...input }));
  expect(response.status).toBe(200);
  return (await response.text())
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

export async function exportedNames(api: Api, namePrefix: string) {
  return (await exported(api, { filter: { namePrefix }, columns: ['domain'] }))
    .map(({ domain }) => domain)
    .sort();
}
