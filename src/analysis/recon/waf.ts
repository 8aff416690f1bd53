import type { Reply } from '../../model/reply.ts';

interface Signs {
  name: string;
  header?: RegExp;
  server?: RegExp;
  cookie?: RegExp;
}

// Firewalls come before the networks that they may stand behind.
const FIREWALLS: Signs[] = [
  { name: 'Sucuri', header: /^x-sucuri-/, server: /sucuri|cloudproxy/i },
  {
    name: 'Imperva Incapsula',
    header: /^x-iinfo$/,
    server: /imperva|incapsula/i,
    cookie: /^(?:incap_ses|visid_incap)_/,
  },
  { name: 'AWS WAF', header: /^x-amzn-waf-/, cookie: /^aws-waf-token$/ },
  {
    name: 'F5 BIG-IP',
    header: /^x-wa-info$/,
    server: /big-?ip/i,
    cookie: /^(?:BIGipServer|TS01[0-9a-f]{6}$)/,
  },
  {
    name: 'NetScaler',
    header: /^(?:cneonction|nncoection)$/,
    server: /netscaler/i,
    cookie: /^(?:NSC_|ns_af$|citrix_ns_id)/,
  },
  { name: 'ModSecurity', server: /mod_?security/i },
  { name: 'Akamai', header: /^(?:x-akamai-|akamai-grn$)/, server: /akamai/i, cookie: /^(?:ak_bmsc|_abck)$/ },
  { name: 'Cloudflare', header: /^cf-(?:ray|mitigated)$/, server: /cloudflare/i, cookie: /^__cf_bm$/ },
];

/** The firewall that a reply has passed through, by its headers and the names of its cookies. */
export function findWaf({
  headers,
  setCookies,
}: Pick<Reply, 'headers' | 'setCookies'>): { name: string; sign: string } | null {
  const cookies = setCookies.map((text) => text.slice(0, Math.max(0, text.indexOf('='))).trim());
  for (const { name, header, server, cookie } of FIREWALLS) {
    const headerName = Object.keys(headers).find((candidate) => header?.test(candidate));
    if (headerName) return { name, sign: `header ${headerName}` };
    if (server?.test(headers.server ?? '')) return { name, sign: `server: ${headers.server}` };
    const cookieName = cookies.find((candidate) => cookie?.test(candidate));
    if (cookieName) return { name, sign: `cookie ${cookieName}` };
  }
  return null;
}
