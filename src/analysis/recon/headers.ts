import type { Reply, ReplyHeaders } from '../../model/reply.ts';
import { type Verdict, when } from './verdict.ts';

type Head = Pick<Reply, 'url' | 'headers' | 'setCookies'>;

const MIN_HSTS_SECONDS = 180 * 86_400;
const MAX_COOKIES = 50;
const SECURITY_HEADERS = [
  'strict-transport-security',
  'content-security-policy',
  'x-frame-options',
  'x-content-type-options',
  'referrer-policy',
  'x-xss-protection',
];
const ECHO_METHODS = ['TRACE', 'TRACK'];
const WRITE_METHODS = ['PUT', 'DELETE', 'PATCH', 'MKCOL', 'MOVE', 'COPY', 'PROPPATCH'];
const MAX_METHODS = 30;

function partsOf(text: string | undefined, separator: string | RegExp): string[] {
  return (text ?? '')
    .toLowerCase()
    .split(separator)
    .map((part) => part.trim());
}

/** Where a policy has `frame-ancestors`, browsers ignore X-Frame-Options. */
function limitsFraming(headers: ReplyHeaders): boolean {
  const rules = partsOf(headers['content-security-policy'], /[;,]/)
    .map((directive) => directive.split(/\s+/))
    .filter(([name]) => name === 'frame-ancestors');
  if (rules.length > 0)
    return rules.some((rule) => !rule.some((source) => /^(?:\*|https?:(?:\/\/\*)?)$/.test(source)));
  return partsOf(headers['x-frame-options'], ',').some((value) => value === 'deny' || value === 'sameorigin');
}

export function judgeSecurityHeaders({ url, headers }: Head): Verdict {
  const shown = (name: string): string => `${name}: ${headers[name]?.trim() || '(not sent)'}`;
  const maxAge = Number(/max-age ?= ?"?(\d+)/i.exec(headers['strict-transport-security'] ?? '')?.[1] ?? 0);
  // Browsers ignore HSTS over plain HTTP, which has findings of its own.
  const isSecure = url.startsWith('https:');
  return {
    found: {
      'hsts-missing': when(isSecure && maxAge === 0, shown('strict-transport-security')),
      'hsts-short': when(
        isSecure && maxAge > 0 && maxAge < MIN_HSTS_SECONDS,
        shown('strict-transport-security'),
      ),
      'csp-missing': when(!headers['content-security-policy']?.trim(), shown('content-security-policy')),
      'framing-allowed': when(
        !limitsFraming(headers),
        shown(
          /frame-ancestors/i.test(headers['content-security-policy'] ?? '')
            ? 'content-security-policy'
            : 'x-frame-options',
        ),
      ),
      'nosniff-missing': when(
        partsOf(headers['x-content-type-options'], ',')[0] !== 'nosniff',
        shown('x-content-type-options'),
      ),
      'referrer-policy-missing': when(!headers['referrer-policy']?.trim(), shown('referrer-policy')),
      'xss-filter-enabled': when(/^1/.test(headers['x-xss-protection'] ?? ''), shown('x-xss-protection')),
    },
    details: SECURITY_HEADERS.filter((name) => headers[name]?.trim()).map(shown),
  };
}

function cookieOf(text: string): { name: string; attributes: Map<string, string> } {
  const [pair = '', ...rest] = text.slice(0, 8192).split(';');
  const attributes = rest.map((part) => {
    const [key = '', value = ''] = partsOf(part, '=');
    return [key, value] as const;
  });
  // Without `=` the text is all value, and values are never kept.
  return {
    name: pair.slice(0, Math.max(0, pair.indexOf('='))).trim() || '(unnamed)',
    attributes: new Map(attributes),
  };
}

function isDeletion(attributes: Map<string, string>, now: number): boolean {
  const maxAge = attributes.get('max-age') ?? '';
  return /^-?\d+$/.test(maxAge) ? Number(maxAge) <= 0 : Date.parse(attributes.get('expires') ?? '') < now;
}

export function judgeCookies({ setCookies }: Head, now: number): Verdict {
  const cookies = setCookies
    .slice(0, MAX_COOKIES)
    .map(cookieOf)
    .filter(({ attributes }) => !isDeletion(attributes, now));
  const lacking = (has: (attributes: Map<string, string>) => boolean): string[] =>
    cookies.filter(({ attributes }) => !has(attributes)).map(({ name }) => name);
  return {
    found: {
      'cookie-not-secure': lacking((attributes) => attributes.has('secure')),
      'cookie-not-httponly': lacking((attributes) => attributes.has('httponly')),
      'cookie-no-samesite': lacking((attributes) =>
        ['lax', 'strict', 'none'].includes(attributes.get('samesite') ?? ''),
      ),
    },
    details: cookies.map(({ name }) => name),
  };
}

export function allowedMethods({ allow = '' }: ReplyHeaders): string[] {
  const named = allow
    .toUpperCase()
    .split(/[\s,]+/)
    .filter((method) => /^[A-Z][A-Z-]{1,19}$/.test(method));
  return [...new Set(named)].sort().slice(0, MAX_METHODS);
}

export function judgeMethods(methods: string[]): Verdict {
  return {
    found: {
      'method-trace': methods.filter((method) => ECHO_METHODS.includes(method)),
      'method-write': methods.filter((method) => WRITE_METHODS.includes(method)),
    },
    details: [methods.length > 0 ? `Allow: ${methods.join(', ')}` : 'The reply to OPTIONS names no methods.'],
  };
}
