import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { domains, domainVariations } from '../../../src/datasources/tables/discovery.ts';
import { getRow } from '../../../src/datasources/store/rows.ts';
import * as abort from '../../../src/model/abort.ts';
import {
  canonical,
  endless,
  htmlDocument,
  page,
  raw,
  redirect,
  routes,
  send,
} from '../../../testnet/handlers.ts';
import { CLOSED_ADDRESS, FORBIDDEN_ADDRESS } from '../../../testnet/testnet.ts';
import { useWorld } from '../../support/world.ts';

const SECONDS = 29;
const deadlines = new Map();
const { withDeadline } = abort;
// A request's deadline passes only when a test says so, however slow the machine is.
const held = vi.spyOn(abort, 'withDeadline').mockImplementation((signal, ms, overdue, task) => {
  if (ms !== SECONDS * 1000) return withDeadline(signal, ms, overdue, task);
  const controller = new AbortController();
  deadlines.set(controller, overdue);
  return task(AbortSignal.any([signal, controller.signal])).finally(() => deadlines.delete(controller));
});
afterAll(() => held.mockRestore());

/** Those of the requests that wait for this site's reply. */
function passDeadlines(name) {
  for (const [controller, overdue] of deadlines) {
    const failure = overdue();
    if (failure.code === 'http-timeout' && failure.message.includes(name)) controller.abort(failure);
  }
}

const world = useWorld({ BLUEFROG_NETWORK_TIMEOUT_SECONDS: String(SECONDS) });

function probe(name, handler, more = {}) {
  world.net.add({ name, handler, ...more });
  return world.scan(name, 'probe');
}

const requestsTo = (name) => world.net.requests!.filter((url) => url.includes(name));

describe.concurrent('a site that is up', () => {
  test('has each variation and hop recorded, and its page fetched once', async () => {
    const { step, facts } = await probe('plain.test', canonical('https://www.plain.test', page('Plain')));
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      status: true,
      site_status: 'UP',
      final_url: 'https://www.plain.test/',
      is_parked: false,
    });
    expect(facts).toMatchObject({ redirects_to: null, status_reason: null, probe_warnings: [] });
    expect(facts.variations.map(({ url, success, redirectCount }) => [url, success, redirectCount])).toEqual([
      ['https://plain.test/', true, 1],
      ['https://www.plain.test/', true, 0],
      ['http://plain.test/', true, 1],
      ['http://www.plain.test/', true, 1],
    ]);
    expect(facts.variations[2].hops).toEqual([
      { url: 'http://plain.test/', statusCode: 301, kind: 'HTTP', location: 'https://www.plain.test/' },
    ]);
    expect(requestsTo('plain.test')).toHaveLength(4);
    expect(await getRow(world.app.store, domains, { domain: 'plain.test' })).toMatchObject({
      status: 1,
      variation_success_json: '{"HttpsNoWWW":true,"HttpsWWW":true,"HttpNoWWW":true,"HttpWWW":true}',
    });
  });

  test('needs only one variation', async () => {
    const { facts } = await probe('bare.test', page('Bare'), { www: false, certificate: false });
    expect(facts).toMatchObject({ site_status: 'UP', final_url: 'http://bare.test/' });
    expect(facts.variations.map(({ reasonCode }) => reasonCode)).toEqual([
      'connection-reset',
      'dns-no-such-domain',
      null,
      'dns-no-such-domain',
    ]);
  });

  test('may redirect to itself until its cookie comes back, and the cookie lasts one probe', async () => {
    const gate = (request, response) =>
      (request.headers.cookie === 'seen=1' ? page('In') : redirect('/', 302, { 'set-cookie': 'seen=1' }))(
        request,
        response,
      );
    for (const round of [1, 2]) {
      const { facts } = await probe('cookie.test', gate);
      expect(facts.site_status, `round ${round}`).toBe('UP');
      expect(facts.variations[0].redirectCount).toBe(1);
    }
  });

  test.for([
    ['meta', page('', '', '<META HTTP-EQUIV="Refresh" CONTENT="0; URL=\'https://target-meta.test/\'">')],
    ['header', send(200, '', { refresh: '1;url=https://target-header.test/' })],
  ])('is followed through a %s refresh to another domain', async ([name, handler]) => {
    world.net.add({ name: `target-${name}.test`, handler: page('Target') });
    const { facts } = await probe(`refresh-${name}.test`, handler);
    expect(facts).toMatchObject({ site_status: 'UP', redirects_to: `target-${name}.test` });
    expect(facts.variations[0].hops).toMatchObject([{ kind: 'REFRESH', statusCode: 200 }]);
  });

  test.for([
    ['reload', '<meta http-equiv="refresh" content="0; url=/">'],
    ['late', '<meta http-equiv="refresh" content="600; url=/logout">'],
    ['noscript', '<noscript><meta http-equiv="refresh" content="0; url=/no-js"></noscript>'],
    ['comment', '<!-- <meta http-equiv="refresh" content="0; url=/old"> -->'],
    ['app', '<meta http-equiv="refresh" content="0; url=myapp://open">'],
  ])('is not left by a refresh that leads nowhere: %s', async ([name, head]) => {
    const { facts } = await probe(`stay-${name}.test`, routes({ '/': page('Stay', 'Text', head) }));
    expect(facts).toMatchObject({ site_status: 'UP', final_url: `https://stay-${name}.test/` });
  });

  test('may redirect to a path in raw UTF-8', async () => {
    const moved = raw('HTTP/1.1 302 Found\r\nLocation: /\xc3\xbcber\r\nConnection: close\r\n\r\n');
    const { facts } = await probe('umlaut.test', routes({ '/': moved, '/%C3%BCber': page('Über') }));
    expect(facts).toMatchObject({ site_status: 'UP', final_url: 'https://umlaut.test/%C3%BCber' });
  });

  test('may send a control byte in a cookie, and gets a warning', async () => {
    const { facts } = await probe(
      'firewall.test',
      raw('HTTP/1.1 200 OK\r\nSet-Cookie: fw=a\x01b\r\n\r\n<title>Live</title>'),
    );
    expect(facts.site_status).toBe('UP');
    expect(facts.probe_warnings).toEqual([expect.stringContaining('set-cookie header holds a control byte')]);
  });

  test.for([
    ['lf', 'HTTP/1.0 200 OK\nContent-Type: text/html\n\n<p>Hi'],
    ['big', `HTTP/1.1 200 OK\r\nContent-Security-Policy: ${'a'.repeat(60_000)}\r\n\r\n<p>Hi`],
    [
      'both',
      'HTTP/1.1 200 OK\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nHi\r\n0\r\n\r\n',
    ],
    ['twice', 'HTTP/1.1 200 OK\r\nContent-Length: 5\r\nContent-Length: 5\r\n\r\n<p>Hi'],
    ['spaced', 'HTTP/1.1 200 OK\r\nX Bad Header: 1\r\nno colon\r\n\r\n<p>Hi'],
    ['length', 'HTTP/1.1 200 OK\r\nContent-Length: five\r\n\r\n<p>Hi'],
    ['hints', 'HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<p>Hi'],
  ])('may bend HTTP as browsers allow: %s', async ([name, bytes]) => {
    const { facts } = await probe(`odd-${name}.test`, raw(bytes));
    expect(facts).toMatchObject({ site_status: 'UP', final_url: `https://odd-${name}.test/` });
    const isMended = ['twice', 'spaced', 'length'].includes(name);
    expect(facts.probe_warnings).toEqual(isMended ? [expect.stringContaining('malformed')] : []);
  });

  test.for([
    ['flood', endless('<title>A</title>', 'x'.repeat(1 << 20)), 'cap of 8 MB'],
    [
      'bomb',
      send(200, gzipSync(gzipSync(Buffer.alloc(2 ** 26))), { 'content-encoding': 'gzip, gzip' }),
      'cap of 8 MB',
    ],
    [
      'corrupt',
      send(200, Buffer.from([0x1f, 0x8b, 9, 9, 9, 9]), { 'content-encoding': 'gzip' }),
      'could not be decoded',
    ],
    ['short', raw('HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n<p>Hi'), 'broke off'],
  ])('is marked truncated when its reply is a %s', async ([name, handler, why]) => {
    const { facts } = await probe(`${name}.test`, canonical(`https://${name}.test`, handler));
    expect(facts.site_status).toBe('UP');
    expect(facts.probe_warnings).toEqual([expect.stringMatching(new RegExp(`truncated.*${why}`))]);
  });

  test.for([
    ['br', brotliCompressSync],
    ['deflate', deflateRawSync],
    ['gzip', (plain) => plain],
  ])('is read through the %s encoding, and seen to be parked', async ([encoding, compress]) => {
    const body = compress(htmlDocument('Offer', 'This domain is for sale. Make an offer.'));
    const { facts } = await probe(
      `parked-${encoding}.test`,
      send(200, body, { 'content-encoding': encoding }),
    );
    expect(facts).toMatchObject({ site_status: 'UP', is_parked: true, probe_warnings: [] });
  });

  test('is neither parked nor blocked for writing about those things', async () => {
    const article =
      `<p>Is your domain for sale? Buy this domain, they say, or verify you are human.</p>`.repeat(40);
    const { facts } = await probe('article.test', page('Just a moment in history', article));
    expect(facts).toMatchObject({ site_status: 'UP', is_parked: false });
  });

  test('may have a broken certificate', async () => {
    const handler = canonical('https://chain.test', page('Chain'));
    const { facts } = await probe('chain.test', handler, { certificate: { omitIntermediate: true } });
    expect(facts.site_status).toBe('UP');
    expect(facts.probe_warnings).toEqual([expect.stringContaining('certificate does not verify')]);
  });

  test('may ask for a password', async () => {
    const { facts } = await probe('staging.test', send(401, 'Sign in'));
    expect(facts).toMatchObject({ site_status: 'UP', status_reason_code: 'access-denied', is_parked: null });
  });
});

describe.concurrent('a site that is not up', () => {
  test.for([
    ['refused', page(''), { address: CLOSED_ADDRESS }, 'connection-refused'],
    ['broken', send(500, 'Oops'), {}, 'http-error'],
    ['missing', send(404, 'Gone'), {}, 'http-error'],
    ['ssh', raw('SSH-2.0-OpenSSH_9.2\r\n'), {}, 'http-malformed'],
    ['loop', routes({ '/': redirect('/a'), '/a': redirect('/') }), {}, 'redirect-loop'],
    ['maze', (request, response) => redirect(`${request.url}x`)(request, response), {}, 'redirect-loop'],
    ['scheme', redirect('file:///etc/passwd'), {}, 'redirect-invalid'],
    ['upkeep', send(503, 'Back soon', { 'retry-after': '600' }), {}, 'http-error'],
  ])('is a finding of DOWN, with the reason: %s', async ([name, handler, more, code]) => {
    const { step, facts } = await probe(`${name}.test`, handler, more);
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      status: false,
      site_status: 'DOWN',
      status_reason_code: code,
      is_parked: null,
    });
    expect(facts.status_reason).toContain(`${name}.test`);
  });

  test('is DOWN when its name does not exist', async () => {
    const { facts } = await world.scan('never-registered.test', 'probe');
    expect(facts).toMatchObject({ site_status: 'DOWN', status_reason_code: 'dns-no-such-domain' });
  });

  test.for([
    ['cdn', send(403, htmlDocument('Just a moment...', '<script>window._cf_chl_opt={}</script>'))],
    ['waf', send(202, '', { 'x-amzn-waf-action': 'challenge' })],
    ['check', send(503, htmlDocument('Wait', 'Checking your browser before accessing the site.'))],
  ])('is BLOCKED behind a bot challenge, and asked no more: %s', async ([name, handler]) => {
    const { step, facts } = await probe(`challenge-${name}.test`, handler);
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      status: true,
      site_status: 'BLOCKED',
      status_reason_code: 'bot-challenge',
    });
    expect(requestsTo(`challenge-${name}.test`)).toHaveLength(4);
  });
});

describe.concurrent('a site that outlasts the deadline', () => {
  const ONE_URL = { www: false, certificate: false };

  test('is up, and marked truncated, when its reply is a drip', async () => {
    const drip = async (request, response) => {
      endless('<title>A</title>', 'x', 100)(request, response);
      // The client shares this event loop, and reads between its turns.
      for (let turn = 0; turn < 10; turn++) await sleep(10);
      passDeadlines('drip.test');
    };
    expect((await probe('drip.test', drip, ONE_URL)).facts).toMatchObject({
      site_status: 'UP',
      probe_warnings: [expect.stringMatching(/truncated.*deadline/)],
    });
  });

  test('is not down for one timeout', async () => {
    let asked = 0;
    const hiccup = (request, response) =>
      ++asked === 1 ? passDeadlines('hiccup.test') : page('Back')(request, response);
    expect([(await probe('hiccup.test', hiccup, ONE_URL)).facts.site_status, asked]).toEqual(['UP', 2]);
  });

  test('is down when it never answers', async () => {
    const { step, facts } = await probe('mute.test', () => passDeadlines('mute.test'));
    expect(step.outcome).toBe('OK');
    expect(facts).toMatchObject({
      status: false,
      site_status: 'DOWN',
      status_reason_code: 'http-timeout',
      status_reason: expect.stringContaining('mute.test'),
    });
  });
});

describe('a look that tells nothing', () => {
  test('obeys Retry-After, and keeps the last status', async () => {
    const before = await probe('busy.test', page('Busy'));
    const { step, facts } = await probe('busy.test', send(429, 'Slow down', { 'retry-after': '3600' }));
    expect(step).toMatchObject({ outcome: 'BLOCKED', reasonCode: 'rate-limited' });
    expect(facts).toEqual(before.facts);
    const asked = requestsTo('busy.test').length;
    expect((await world.scan('busy.test', 'probe')).step.reasonCode).toBe('rate-limited');
    expect(requestsTo('busy.test')).toHaveLength(asked);
  });

  test('never reaches an address that the guard refuses, by name or by redirect', async () => {
    await world.net.openWeb(FORBIDDEN_ADDRESS);
    const results = [
      await probe('inside.test', page('Secret'), { address: FORBIDDEN_ADDRESS }),
      await probe('to-name.test', redirect('http://inside.test/')),
      await probe('to-address.test', redirect(`http://${FORBIDDEN_ADDRESS}/`)),
      await probe('to-number.test', redirect('http://2130706434/')),
      await probe(
        'to-mapped.test',
        page('', '', `<meta http-equiv=refresh content="0;url=http://[::ffff:${FORBIDDEN_ADDRESS}]/">`),
      ),
    ];
    for (const { step, facts } of results) {
      expect(step).toMatchObject({ outcome: 'BLOCKED', reasonCode: 'address-refused' });
      expect(facts.site_status).toBeNull();
    }
    expect(world.net.requests!.filter((url) => /inside|127\.0\.0\.2|ffff/.test(url))).toEqual([]);
  });

  test('keeps the last status when the resolver is silent', async () => {
    const before = await probe('quiet-dns.test', page('Up'));
    world.net.dns.fault = (name) => (name.endsWith('quiet-dns.test') ? 'silence' : null);
    const { step, facts } = await world.scan('quiet-dns.test', 'probe');
    expect(step).toMatchObject({ outcome: 'FAILED', reasonCode: 'dns-timeout' });
    expect(facts).toEqual(before.facts);
  });

  test('blames our own network when most sites fail at once, after a restart too', async () => {
    const before = await probe('innocent.test', page('Up'));
    const restarted = await world.openApp();
    await world.net.closeWeb();
    try {
      for (const app of [world.app, restarted]) {
        const { step, facts } = await world.scan('innocent.test', 'probe', app);
        expect(step).toMatchObject({ outcome: 'FAILED', reasonCode: 'own-network' });
        expect(facts).toEqual(before.facts);
      }
    } finally {
      await world.net.openWeb();
      await restarted.close();
    }
    expect(await world.changes('innocent.test')).toEqual([]);
  });
});

test('history and change events are written only on change', async () => {
  const history = () => world.app.store.range(domainVariations, { domain: 'story.test' }, { limit: 100 });
  await probe('story.test', page('Up'));
  await probe('story.test', page('Up'));
  expect(await history()).toHaveLength(4);
  await probe('story.test', send(502, 'Bad gateway'));
  expect((await history()).map((row) => row.status_code)).toEqual([200, 502, 200, 502, 200, 502, 200, 502]);
  expect(await world.changes('story.test')).toEqual([
    { kind: 'status', subject: null, before: 'UP', after: 'DOWN' },
  ]);
});

describe('with few sites to compare', () => {
  const small = useWorld();
  const add = (name, more = {}) => small.net.add({ name, handler: page(name), ...more });
  const statusOf = async (name) => {
    const { step, facts } = await small.scan(name, 'probe');
    return [step.reasonCode, facts.site_status];
  };

  test('a resolver that refuses us, or fails for every name, does not make a site down', async () => {
    add('only.test');
    await statusOf('only.test');
    small.net.dns.fault = () => 'refused';
    expect(await statusOf('only.test')).toEqual(['dns-unreachable', 'UP']);
    small.net.dns.fault = () => 'servfail';
    expect(await statusOf('only.test')).toEqual(['dns-failure', 'UP']);
    small.net.dns.fault = (name) => (name.endsWith('only.test') ? 'servfail' : null);
    expect(await statusOf('only.test')).toEqual([null, 'DOWN']);
  });

  test('nor does a resolver that recovers just after the second look', async () => {
    add('unlucky.test');
    await statusOf('unlucky.test');
    // Each look asks for this address three times.
    let asked = 0;
    small.net.dns.fault = (name, type) => {
      if (name === 'unlucky.test' && type === 'A') asked++;
      return name.endsWith('unlucky.test') || asked <= 3 ? 'servfail' : null;
    };
    expect(await statusOf('unlucky.test')).toEqual(['dns-failure', 'UP']);
    small.net.dns.fault = () => null;
  });

  test('an outage of the few sites scanned last is still an outage', async () => {
    const names = Array.from({ length: 13 }, (_, index) => `client${index}.test`);
    for (const name of names) await (add(name), statusOf(name));
    for (const name of names.slice(-4)) add(name, { address: CLOSED_ADDRESS });
    expect(await statusOf(names.at(-1))).toEqual([null, 'DOWN']);
  });

  test('an error page counts, though www is at an address that is not public', async () => {
    const records = [{ name: 'www.half.test', type: 'A', data: FORBIDDEN_ADDRESS }];
    add('half.test', { handler: send(500, 'Oops'), www: false, records });
    expect(await statusOf('half.test')).toEqual([null, 'DOWN']);
  });
});
