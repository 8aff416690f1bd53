import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeConsentMode } from '../../../src/analysis/tags/consent-mode.ts';
import { declaredTags } from '../../../src/analysis/tags/declared.ts';
import { sampleCandidates } from '../../../src/analysis/tags/sample.ts';
import { decodeRequest } from '../../../src/analysis/tags/vendors.ts';

const decode = (url, body = '') =>
  decodeRequest({ url: new URL(`https://${url}`), method: body ? 'POST' : 'GET', body });
const json = JSON.stringify;
const mixpanel = json([{ event: '$mp_web_page_view', properties: { token: 'tok' } }]);

// A star marks a page view.
// prettier-ignore
const HITS = [
  ['region1.google-analytics.com/g/collect?v=2&tid=G-AAAA', 'en=page_view\r\nen=scroll&epn.p=90', 'ga4 G-AAAA page_view*, G-AAAA scroll'],
  ['sst.shop.test/g/collect?v=2&tid=G-AAAA&en=page_view', '', 'ga4 G-AAAA page_view*'],
  ['shop.test/x7/ga/g/c?v=2&tid=G-AAAA&en=purchase', '', 'ga4 G-AAAA purchase'],
  ['www.google-analytics.com/collect', 'v=1&tid=UA-1-2&t=pageview', 'universal-analytics UA-1-2 pageview*'],
  ['ssl.google-analytics.com/__utm.gif?utmac=UA-1-2', '', 'universal-analytics UA-1-2 pageview*'],
  ['www.googleadservices.com/pagead/conversion/12345/?label=buy', '', 'google-ads AW-12345 buy'],
  ['ad.doubleclick.net/activity;src=1234;type=a;cat=sale', '', 'floodlight DC-1234 sale'],
  ['www.facebook.com/tr/?id=123&ev=PageView', '', 'meta-pixel 123 PageView*'],
  ['www.facebook.com/tr', '--b\r\nContent-Disposition: form-data; name="id"\r\n\r\n123\r\n--b--', 'meta-pixel 123 null'],
  ['px.ads.linkedin.com/collect?pid=1%2C2', '', 'linkedin 1 page view*, 2 page view*'],
  ['analytics.tiktok.com/api/v2/pixel', json({ event: 'Pageview', context: { pixel: { code: 'C1' } } }), 'tiktok C1 Pageview*'],
  ['bat.bing.com/action/0?ti=55&evt=pageLoad', '', 'bing 55 pageLoad*'],
  ['metrics.shop.test/b/ss/prod/1/JS-2.22/s1?pe=lnk_o', '', 'adobe-analytics prod lnk_o'],
  ['edge.adobedc.net/ee/v1/interact?configId=u-1', json({ events: [{ xdm: { eventType: 'click' } }] }), 'adobe-analytics u-1 click'],
  ['shop.test/matomo.php', json({ requests: ['?idsite=3&rec=1', '?idsite=3&e_c=v&e_a=play'] }), 'matomo 3 page view*, 3 play'],
  ['shop.test/api/event', json({ n: 'pageview', u: 'https://shop.test/', d: 'shop.test' }), 'plausible shop.test pageview*'],
  ['api.segment.io/v1/p', json({ writeKey: 'key' }), 'segment key page*'],
  ['api-js.mixpanel.com/track/', `data=${encodeURIComponent(btoa(mixpanel))}`, 'mixpanel tok $mp_web_page_view*'],
  ['api2.amplitude.com/2/httpapi', json({ api_key: 'key', events: [{ event_type: 'Play' }] }), 'amplitude key Play'],
  ['in.hotjar.com/api/v2/client/sites/777/visit-data', '{}', 'hotjar 777 null'],
  ['k.clarity.ms/g/collect', json({ e: ['0.8', 1, 0, 9, 'abcdefghij'] }), 'clarity abcdefghij null'],
];

test.for(HITS)('decodes the hit %s', ([url, body, expected]) => {
  const { vendor, hits } = decode(url, body);
  const events = hits.map(({ tagId, event, isPageView }) => `${tagId} ${event}${isPageView ? '*' : ''}`);
  expect(`${vendor} ${events.join(', ')}`).toBe(expected);
});

test.for([
  ['www.googletagmanager.com/gtag/js?id=AW-12345', 'script google-ads AW-12345'],
  ['www.googletagmanager.com/gtag/destination?id=G-AAAA&l=dataLayer', 'script ga4 G-AAAA'],
  ['sst.shop.test/loader.js?id=GTM-AAAA', 'script gtm GTM-AAAA'],
  ['static.hotjar.com/c/hotjar-777.js?sv=6', 'script hotjar 777'],
  ['stats.g.doubleclick.net/g/collect?v=2&tid=G-AAAA', 'side ga4 null'],
  ['www.google.de/pagead/1p-user-list/12345/', 'side google-ads null'],
])('%s is no hit', ([url, expected]) => {
  const { kind, vendor, tagId } = decode(url);
  expect(`${kind} ${vendor} ${tagId}`).toBe(expected);
});

test.for([
  ['shop.test/api/event', '{"name":"Concert"}'],
  ['shop.test/collect?order=1'],
  ['notfacebook.com/tr?id=1'],
  ['shop.test/?v=2'],
])("%s is no tag's", ([url, body]) => expect(decode(url, body)).toBeNull());

test('any body decodes, to short and well-formed text', () => {
  const bodies = fc.oneof(fc.string({ unit: 'binary', maxLength: 300 }), fc.json());
  const property = fc.property(fc.constantFrom(...HITS), bodies, ([url], body) => {
    const texts = (decode(url, body)?.hits ?? []).flatMap(({ tagId, event }) => [tagId ?? '', event ?? '']);
    return texts.every((text) => text.length <= 100 && text.isWellFormed());
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test.for([
  ['G100', null, [false, false, null, null]],
  ['G101', '13q3r3q3q5l1', [false, true, false, false]],
  [null, '11t1u1n1m5', [true, false, true, false]],
  ['G1--', '13l3l3l3l1l1', null],
])('Consent Mode %s with %s', ([gcs, gcd, expected]) => {
  const signals = decodeConsentMode(gcs, gcd);
  expect(signals && Object.values(signals)).toEqual(expected);
});

test("an id is declared only in its vendor's call, outside comments", () => {
  const inline = [
    `var pump = 'G-FORCE2000';\n// gtag('config', 'G-OLD1');\n/*\nga('create', 'UA-1-1');\n*/ fbq('init', '1234567');`,
  ];
  expect(declaredTags({ urls: ['not a URL'], inline })).toEqual([{ vendor: 'meta-pixel', tagId: '1234567' }]);
});

test('the sample spreads over sections, and leaves out files, actions, other hosts and what robots.txt forbids', () => {
  const origin = 'https://shop.test';
  const paths = [
    '/blog/a',
    '/blog/a#top',
    '/blog/b',
    '/cart',
    '/a.pdf',
    '/logout',
    '/?add-to-cart=1',
    '/admin/x',
  ];
  const robots = { url: `${origin}/robots.txt`, text: 'User-agent: *\nDisallow: /admin' };
  const links = [...paths.map((path) => origin + path), 'https://other.test/', 'mailto:a@shop.test'];
  expect(sampleCandidates(links, origin, robots)).toEqual(
    ['/blog/a', '/cart', '/blog/b'].map((path) => origin + path),
  );
});
