export interface Subdomains {
  count: number;
  /** The first in order of name. */
  names: string[];
  /** Those whose names suggest that they are not for the public. */
  sensitive: string[];
}

const MAX_NAMES = 500;
const HOST = /^(?:[a-z0-9_-]{1,63}\.)+[a-z0-9-]{1,63}$/;
const SENSITIVE =
  /(?:^|[.-])(?:admin|backup|db|dev|grafana|internal|intranet|jenkins|kibana|phpmyadmin|preprod|qa|stage|staging|test|uat)\d{0,3}(?:$|[.-])/;

function entriesIn(body: Uint8Array): string[] | null {
  try {
    const rows: unknown = JSON.parse(new TextDecoder().decode(body));
    if (!Array.isArray(rows)) return null;
    const values = rows.map((row) => (row as { name_value?: unknown } | null)?.name_value);
    return values.every((value) => typeof value === 'string') ? values : null;
  } catch {
    return null;
  }
}

/** Reads crt.sh's JSON, which also holds wildcards, email addresses and other domains. Null for anything else. */
export function readSubdomains(body: Uint8Array, domain: string): Subdomains | null {
  const entries = entriesIn(body);
  if (entries === null) return null;
  const hosts = entries
    .flatMap((entry) => entry.toLowerCase().split('\n'))
    .map((name) => name.trim().replace(/^\*\.|\.$/g, ''))
    .filter(
      (name) =>
        name.length <= 253 && name.endsWith(`.${domain}`) && name !== `www.${domain}` && HOST.test(name),
    );
  const names = [...new Set(hosts)].sort();
  return {
    count: names.length,
    names: names.slice(0, MAX_NAMES),
    sensitive: names.filter((name) => SENSITIVE.test(name.slice(0, -domain.length - 1))).slice(0, MAX_NAMES),
  };
}
