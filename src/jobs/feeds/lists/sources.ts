import { createHash } from 'node:crypto';
import { DAY_MS } from '../../../model/clock.ts';
import { DATE_PLACEHOLDERS, WHOISDS } from '../../../model/feed-settings.ts';
import type { Settings } from '../../../model/settings.ts';

/** Days are counted from the epoch, in UTC. */
export interface ListSource {
  /** Neither this nor the name shows the URL, which may hold a key. */
  id: string;
  name: string;
  isDated: boolean;
  mustBeZip: boolean;
  urlOf(day: number): URL;
}

export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

function whoisDs(base: URL): ListSource {
  const urlOf = (day: number): URL =>
    new URL(`${base.href.replace(/\/?$/, '/')}${btoa(`${dateOf(day)}.zip`)}/nrd`);
  return { id: WHOISDS, name: 'WhoisDS', isDated: true, mustBeZip: true, urlOf };
}

function listAt(template: string, position: number): ListSource {
  const urlOf = (day: number): URL => {
    const date = dateOf(day);
    const [yyyy, mm, dd] = date.split('-');
    const parts: Record<string, string | undefined> = { date, yyyy, mm, dd };
    return new URL(template.replace(DATE_PLACEHOLDERS, (_, part: string) => parts[part] ?? ''));
  };
  return {
    id: createHash('sha256').update(template).digest('hex').slice(0, 16),
    name: `List ${position} (${urlOf(0).host})`,
    isDated: template.search(DATE_PLACEHOLDERS) >= 0,
    mustBeZip: false,
    urlOf,
  };
}

export function listSources({ urls, whoisDsUrl }: Settings['newDomains']): ListSource[] {
  return [...new Set(urls)].map((url, index) =>
    url === WHOISDS ? whoisDs(whoisDsUrl) : listAt(url, index + 1),
  );
}
