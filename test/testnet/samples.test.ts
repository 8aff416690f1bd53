import { gunzipSync } from 'node:zlib';
import { findPhoneNumbersInText } from 'libphonenumber-js/max';
import { beforeAll, expect, test } from 'vitest';
import { Dialer } from '../../src/datasources/net/dialer.ts';
import { DnsClient } from '../../src/datasources/net/dns-client.ts';
import { HttpSession } from '../../src/datasources/net/http-session.ts';
import { Pacer } from '../../src/datasources/net/pacer.ts';
import { readSettings } from '../../src/model/settings.ts';
import { SAMPLE_NAMES, SAMPLE_SITES } from '../../testnet/samples/index.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
beforeAll(() => world.net.add(...SAMPLE_SITES));

const EXPECTED = {
  'roesterei-morgentau.test': {
    site_status: 'UP',
    ssl_host: 'www.roesterei-morgentau.test',
    ssl_problems: [],
  },
  'lanternfield.test': { site_status: 'UP', is_parked: false, dmarc: expect.stringContaining('p=reject') },
  'tallyboard.test': { site_status: 'UP', is_parked: false },
  'bistrot-des-glycines.test': { site_status: 'UP', ssl_problems: ['INCOMPLETE_CHAIN'] },
  'best-garden-sheds.test': { is_parked: true, accepts_mail: false },
  'grand-pelican-hotel.test': { site_status: 'UP', spf: null },
  'frontrow-tickets.test': { site_status: 'BLOCKED', ssl_host: 'frontrow-tickets.test' },
  'corner-video-rental.test': { site_status: 'DOWN', dns_name_exists: true, tls_found_at: null },
  'lanternfield-design.test': { redirects_to: 'lanternfield.test' },
  'never-registered.test': { site_status: 'DOWN', dns_name_exists: false },
};

test.concurrent.for(SAMPLE_NAMES)('%s scans as what it stands for', async (name) => {
  for (const scanner of ['probe', 'dns', 'tls']) await world.scan(name, scanner);
  expect(await world.facts(name)).toMatchObject(EXPECTED[name]);
});

test.concurrent.for([
  ['https://www.roesterei-morgentau.test', 'DE', ['/robots.txt', '/wp-json/wp/v2/pages']],
  ['https://lanternfield.test', 'GB', ['/robots.txt']],
  ['https://tallyboard.test', 'US', []],
  ['https://www.bistrot-des-glycines.test', 'FR', []],
  ['https://www.grand-pelican-hotel.test', 'US', []],
])('%s serves all that it links to, and a valid phone number', async ([origin, country, more]) => {
  const settings = readSettings(world.environment);
  const dialer = new Dialer(new DnsClient(settings.dnsServers), settings);
  const http = new HttpSession({ dialer, settings, pacer: new Pacer(1000) });
  const urls = new Set(['/', ...more].map((path) => origin + path));
  let all = '';
  for (const url of urls) {
    const { status, body } = await http.get(new URL(url), {
      signal: new AbortController().signal,
      maxBytes: 2 ** 23,
    });
    expect(status, url).toBe(200);
    if (url.endsWith('.png')) continue;
    const text = Buffer.from(url.endsWith('.gz') ? gunzipSync(body) : body).toString();
    all += text.slice(0, 20_000);
    for (const [, link] of text.matchAll(/(?:(?:href|src|action)="|<loc>|Sitemap: )([^"<\s]+)/g)) {
      if (new URL(link, url).origin === origin) urls.add(new URL(link, url).href);
    }
  }
  http.close();
  expect(urls.size).toBeGreaterThan(4);
  expect(findPhoneNumbersInText(all, country).length).toBeGreaterThan(0);
});
