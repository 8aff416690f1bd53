import { domainToASCII } from 'node:url';
import { optional, setting } from './setting.ts';
import { flag, integer, list, type Parser } from './setting-types.ts';

const suffix: Parser<string> = (text) => {
  const ascii = domainToASCII(text.replace(/^\*?\./, '').replace(/\.$/, ''));
  if (!/^[a-z0-9-]+(?:\.[a-z0-9-]+)*$/.test(ascii)) throw new Error('a list of suffixes, such as de,co.uk');
  return ascii;
};

const keyword: Parser<string> = (text) => {
  if (!/^[\p{L}\p{M}\p{N}_-]+$/u.test(text)) throw new Error('a list of words, such as shop,hotel');
  return text.toLowerCase().normalize('NFC');
};

const socketUrl: Parser<URL> = (text) => {
  const url = URL.parse(text);
  if (url === null || !/^wss?:$/.test(url.protocol) || url.username || url.hash)
    throw new Error('a ws or wss URL without credentials');
  return url;
};

// prettier-ignore
export const DISCOVERY_SETTINGS = {
  suffixes: setting('DISCOVERY_SUFFIXES', list(suffix), '', 'Admits only new names that end in one of these, such as `de,co.uk`.'),
  skipSuffixes: setting('DISCOVERY_SKIP_SUFFIXES', list(suffix), '', 'Refuses new names that end in one of these, such as `workers.dev`.'),
  keywords: setting('DISCOVERY_KEYWORDS', list(keyword), '', 'Admits only new names that hold one of these words before their suffix.'),
  skipKeywords: setting('DISCOVERY_SKIP_KEYWORDS', list(keyword), '', 'Refuses new names that hold one of these words before their suffix.'),
  dailyCap: setting('DISCOVERY_DAILY_CAP', integer(0, 1e9), '1000000', 'New names a day (UTC) from all sources but imports and the ETL job; 0 is no cap.'),
  maxSubdomains: setting('DISCOVERY_MAX_SUBDOMAINS', integer(0, 10_000), '100', 'Subdomains kept for a domain that nobody tracks.'),
  maxTrackedSubdomains: setting('DISCOVERY_MAX_TRACKED_SUBDOMAINS', integer(0, 10_000), '2000', 'Subdomains kept for a tracked domain.'),
  isScanning: setting('DISCOVERY_SCAN', flag, 'true', '`false` collects names without scanning them. They wait until it is `true` again.'),
  maxBacklog: setting('DISCOVERY_MAX_BACKLOG', integer(1, 1e9), '2000000', 'Feeds hold back while this many names wait for their first scan.'),
  minFreeMegabytes: setting('DISCOVERY_MIN_FREE_MB', integer(0, 1e9), '1024', 'On SQLite, feeds hold back and imports stop when the disk has less than this free.'),
  certstream: {
    url: optional('CERTSTREAM_URL', socketUrl, 'A CertStream server, such as `ws://127.0.0.1:8080/domains-only`. Setting it turns that feed on.'),
    idleSeconds: setting('CERTSTREAM_IDLE_SECONDS', integer(1, 86_400), '60', 'Reconnects after this long without a certificate.'),
    maxBuffered: setting('CERTSTREAM_BUFFER', integer(1, 5e6), '200000', 'Host names held in memory for the store. More are dropped, and counted.'),
  },
};
