import type { Reply, ReplyHeaders } from '../model/reply.ts';
import { tidy } from './tidy.ts';

export interface HeaderReading {
  serverType: string | null;
  serverVersion: string | null;
  poweredBy: string | null;
  cacheControl: string | null;
  isCompressed: boolean;
  usesCdn: boolean;
  hasHsts: boolean;
  securityHeaders: string[];
  insecureCookies: number;
}

const MAX_LENGTH = 200;
const SECURITY_HEADERS = [
  'content-security-policy',
  'referrer-policy',
  'strict-transport-security',
  'x-content-type-options',
  'x-frame-options',
];
const CDN_HEADERS = [
  ...['cf-ray', 'x-amz-cf-id', 'x-fastly-request-id', 'x-akamai-transformed', 'akamai-grn', 'x-azure-ref'],
  ...['x-vercel-id', 'x-nf-request-id', 'cdn-pullzone', 'x-sucuri-id', 'x-iinfo', 'x-cdn'],
];
const CDN_NAMES =
  /cloudflare|cloudfront|akamai|fastly|bunnycdn|keycdn|cdn77|netlify|vercel|\bcache-[a-z]{3}/i;

function serverOf(headers: ReplyHeaders): Pick<HeaderReading, 'serverType' | 'serverVersion'> {
  const server = tidy(headers.server, MAX_LENGTH) ?? '';
  const [, type, version] = /^([^/(,]+?)(?:[/ ]v?(\d[\w.-]*).*|[/(,].*)?$/.exec(server) ?? [];
  return { serverType: type?.trim() || null, serverVersion: version ?? null };
}

export function readHeaders({
  url,
  headers,
  setCookies,
}: Pick<Reply, 'url' | 'headers' | 'setCookies'>): HeaderReading {
  const maxAge = /max-age ?= ?"?(\d+)/i.exec(headers['strict-transport-security'] ?? '')?.[1];
  const isSecure = (cookie: string): boolean =>
    cookie
      .split(';')
      .slice(1)
      .some((part) => part.trim().toLowerCase() === 'secure');
  return {
    ...serverOf(headers),
    poweredBy: tidy(headers['x-powered-by'], MAX_LENGTH),
    cacheControl: tidy(headers['cache-control'], MAX_LENGTH),
    isCompressed: /gzip|deflate|br|zstd/i.test(headers['content-encoding'] ?? ''),
    usesCdn:
      CDN_HEADERS.some((name) => name in headers) ||
      CDN_NAMES.test([headers.server, headers.via, headers['x-served-by']].join()),
    // Browsers ignore the header over plain HTTP, and an age of zero turns it off.
    hasHsts: url.startsWith('https:') && Number(maxAge) > 0,
    securityHeaders: SECURITY_HEADERS.filter((name) => headers[name]?.trim()),
    insecureCookies: setCookies.filter((cookie) => !isSecure(cookie)).length,
  };
}
