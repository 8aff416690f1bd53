import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readBootstrap, readRdap } from '../../src/analysis/registration/rdap.ts';
import type { Suite } from '../conformance.ts';

// The samples come without expected values. They are well formed, so a trusting read of each gives those.

interface Sample {
  ldhName: string;
  status?: string[];
  events?: { eventAction: string; eventDate: string }[];
  nameservers?: { ldhName: string }[];
  entities?: { roles?: string[]; vcardArray?: [string, string[][]] }[];
}

function checkBootstrap(text: string): string | null {
  const servers = readBootstrap(text);
  const { services } = JSON.parse(text) as { services: [string[], string[]][] };
  const wrong = services.flatMap(([suffixes, urls]) => {
    const secure = urls.filter((url) => url.startsWith('https:'));
    const allowed = (secure.length > 0 ? secure : urls).map((url) => new URL(url).href);
    return suffixes.filter((suffix) => !allowed.includes(servers?.get(suffix)?.href ?? ''));
  });
  return wrong.length === 0 ? null : `wrong server for ${wrong.join(', ')}`;
}

function checkDomain(text: string): string | null {
  const { ldhName, status = [], events = [], nameservers = [], entities = [] } = JSON.parse(text) as Sample;
  const record = readRdap(text, ldhName.toLowerCase());
  if (record === null) return 'not read as a record';
  const date = (action: string): Date | null => {
    const event = events.find(({ eventAction }) => eventAction === action);
    return event ? new Date(event.eventDate) : null;
  };
  const card = entities.find(({ roles }) => roles?.includes('registrar'))?.vcardArray?.[1];
  const expected = {
    registrar: card?.find(([name]) => name === 'fn')?.[3] ?? null,
    registeredAt: date('registration'),
    changedAt: date('last changed'),
    expiresAt: date('expiration'),
    nameServers: nameservers.map((server) => server.ldhName.toLowerCase().replace(/\.$/, '')).sort(),
    statuses: status
      .map((words) => (words === 'active' ? 'ok' : words.replace(/ ./g, (gap) => gap.trim().toUpperCase())))
      .sort(),
  };
  const fields = Object.keys(expected) as (keyof typeof expected)[];
  const wrong = fields.filter((field) => !isDeepStrictEqual(record[field], expected[field]));
  return wrong.length === 0 ? null : `wrong ${wrong.join(', ')}`;
}

const rdap: Suite = {
  name: 'RDAP samples',

  async run(folder) {
    const files = (await readdir(join(folder, 'rdap'))).filter((file) => file.endsWith('.json'));
    return Promise.all(
      files.map(async (file) => {
        const text = await readFile(join(folder, 'rdap', file), 'utf8');
        const miss = file === 'bootstrap.json' ? checkBootstrap(text) : checkDomain(text);
        return miss && `${file}: ${miss}`;
      }),
    );
  },
};

export default rdap;
