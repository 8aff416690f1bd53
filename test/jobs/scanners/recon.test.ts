import { describe, expect, test } from 'vitest';
import { PASSIVE_CHECKS } from '../../../src/model/recon.ts';
import { CRT_SH_FAULTS } from '../../../testnet/crt-sh.ts';
import { file, htmlDocument, page, redirect, routes, send } from '../../../testnet/handlers.ts';
import { usualHolding } from '../../../testnet/registry.ts';
import type { Site } from '../../../testnet/testnet.ts';
import {
  allowing,
  evidenceOf,
  home,
  plain,
  SOUND_HEADERS,
  soundSite,
  txt,
  useRecon,
} from '../../support/recon.ts';

const rig = useRecon();
const { world } = rig;
const inState = (report, state) =>
  report.checks.filter((check) => check.state === state).map(({ name }) => name);
const reconChanges = async (name) =>
  (await world.changes(name)).filter(({ kind }) => kind === 'recon-finding' || kind === 'waf');
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

test('a sound site passes every passive check, for two more requests than the other scanners make', async () => {
  const report = await rig.scan(soundSite('sound.test'));
  expect(inState(report, 'PASSED')).toEqual(PASSIVE_CHECKS);
  expect(inState(report, 'NOT_RUN')).toEqual(['PORTS', 'PATHS']);
  expect(report).toMatchObject({
    findings: [],
    allowedMethods: ['GET', 'HEAD', 'OPTIONS'],
    waf: 'Sucuri',
    subdomainCount: 1,
    subdomains: ['mail.sound.test'],
    openPorts: null,
    reachablePaths: null,
  });
  expect(report.technologies).toContainEqual({ name: 'Nginx' });
  expect(await world.facts('sound.test')).toMatchObject({
    allowed_http_methods: 'GET,HEAD,OPTIONS',
    waf_name: 'Sucuri',
    passive_subdomain_count: 1,
  });
  expect(
    world.net
      .requests!.filter((url) => url.startsWith('https://sound.test'))
      .map((url) => new URL(url).pathname)
      .sort(),
  ).toEqual(['/', '/', '/.well-known/security.txt', '/robots.txt', '/sitemap.xml']);
});

describe.concurrent('one fault trips one check', () => {
  const atHome = (handler) => (name) => soundSite(name, { '/': handler });
  const but = (change) => (name) => ({ ...soundSite(name), ...change(name) });
  const holding = (change) => (name) => {
    rig.registry.holdings.set(name, change && { ...usualHolding(name), ...change });
    return soundSite(name);
  };
  const soon = inDays(10);
  const cases: [string, string, (name: string) => Site, object][] = [
    [
      'RESPONSE',
      'no-www',
      but(() => ({ www: false })),
      { 'host-not-served': ['www.no-www.test: www.no-www.test does not exist in DNS.'] },
    ],
    [
      'RESPONSE',
      'hops',
      (name) =>
        soundSite(name, {
          '/': redirect('/a'),
          '/a': redirect('/b?id=7'),
          '/b': redirect('/c'),
          '/c': home(),
        }),
      {
        'redirect-chain-long': ['https://www.', 'http://', 'http://www.'].map(
          (start) =>
            `${start}hops.test/ > ${['', 'a', 'b', 'c'].map((path) => `https://hops.test/${path}`).join(' > ')}: 200`,
        ),
      },
    ],
    [
      'CERTIFICATE',
      'expired',
      but(() => ({ certificate: { validFromDays: -90, expiresInDays: -1 } })),
      { 'certificate-expired': [expect.stringMatching(/^expired\.test presents .*, expired$/)] },
    ],
    [
      'CERTIFICATE',
      'ending',
      but(() => ({ certificate: { validFromDays: -85, expiresInDays: 5, omitIntermediate: true } })),
      {
        'certificate-incomplete-chain': [expect.stringMatching(/incomplete chain$/)],
        'certificate-expiring': [expect.stringMatching(/^It expires on \d{4}-/)],
      },
    ],
    [
      'SECURITY_HEADERS',
      'headers',
      atHome(
        home({
          'strict-transport-security': 'max-age=0',
          'content-security-policy': '',
          'x-content-type-options': 'sniff',
          'referrer-policy': '',
          'x-xss-protection': '1',
        }),
      ),
      {
        'hsts-missing': ['strict-transport-security: max-age=0'],
        'csp-missing': ['content-security-policy: (not sent)'],
        'framing-allowed': ['x-frame-options: (not sent)'],
        'nosniff-missing': ['x-content-type-options: sniff'],
        'referrer-policy-missing': ['referrer-policy: (not sent)'],
        'xss-filter-enabled': ['x-xss-protection: 1'],
      },
    ],
    [
      'COOKIES',
      'cookies',
      atHome(home({ 'set-cookie': ['a=Secure', 'b=2; secure; samesite=strict', 'gone=; Max-Age=0'] })),
      { 'cookie-not-secure': ['a'], 'cookie-not-httponly': ['a', 'b'], 'cookie-no-samesite': ['a'] },
    ],
    [
      'METHODS',
      'methods',
      atHome(allowing('GET,trace, PUT, DELETE', home())),
      { 'method-trace': ['TRACE'], 'method-write': ['DELETE', 'PUT'] },
    ],
    [
      'DNS',
      'zone',
      but((name) => ({
        records: [{ name, type: 'NS', data: 'ns1.host.test' }, txt(name, 'v=spf1 mx +all')],
      })),
      {
        'dns-single-name-server': [expect.stringMatching(/^ns1\.host\.test\.?$/)],
        'caa-missing': ['No CAA record at zone.test'],
        'spf-allows-all': ['v=spf1 mx +all'],
        'dmarc-missing': ['No v=DMARC1 record at _dmarc.zone.test'],
      },
    ],
    [
      'WHOIS',
      'lapsing',
      holding({ expiresAt: soon, statuses: ['clientHold'] }),
      {
        'domain-expiring': [`lapsing.test is registered until ${soon.slice(0, 10)}.`],
        'domain-on-hold': ['clientHold'],
      },
    ],
    [
      'SUBDOMAINS',
      'hosts',
      (name) => {
        rig.crtSh.certificates.set(name, [
          { names: [`*.staging.${name}`, `developer.${name}`, 'dev.other.test'] },
          { names: [`admin.${name}`], isExpired: true },
        ]);
        return soundSite(name);
      },
      { 'subdomain-sensitive': ['staging.hosts.test'] },
    ],
    [
      'ROBOTS',
      'no-files',
      (name) =>
        soundSite(
          name,
          { '/robots.txt': page('Home'), '/.well-known/security.txt': page('Home', '\nContact: us') },
          page('Home'),
        ),
      {
        'robots-txt-missing': ['https://no-files.test/robots.txt'],
        'security-txt-missing': [
          'https://no-files.test/.well-known/security.txt',
          'https://no-files.test/security.txt',
        ],
      },
    ],
    [
      'ROBOTS',
      'shut',
      (name) =>
        soundSite(name, {
          '/robots.txt': plain('User-agent: *\nDisallow: /$'),
          '/sitemap.xml': file('application/xml', '<urlset><url><loc>/a</loc></url></urlset>'),
          '/.well-known/security.txt': send(404, ''),
          '/security.txt': plain('Contact: mailto:a@shut.test\nExpires: 2020-01-01T00:00:00Z'),
        }),
      {
        'robots-txt-blocks-all': ['https://shut.test/robots.txt disallows /'],
        'security-txt-stale': ['https://shut.test/security.txt expires: 2020-01-01'],
      },
    ],
    [
      'SITEMAP',
      'no-map',
      (name) => soundSite(name, { '/sitemap.xml': send(404, '') }),
      { 'sitemap-missing': ['None is named in robots.txt or found at a usual path.'] },
    ],
    [
      'SITEMAP_VS_ROBOTS',
      'at-odds',
      (name) =>
        soundSite(name, {
          '/sitemap.xml': file('application/xml', '<urlset><url><loc>/cart</loc></url></urlset>'),
        }),
      {
        'sitemap-lists-blocked-pages': [
          'https://at-odds.test/robots.txt disallows at least one listed page.',
        ],
      },
    ],
    [
      'META_TAGS',
      'tags',
      atHome(
        send(
          200,
          htmlDocument(
            '',
            '<svg><title>Logo</title></svg>',
            '<meta name="ROBOTS" content="follow, noindex"><meta property="og:title" content="A">',
          ),
          SOUND_HEADERS,
        ),
      ),
      {
        'meta-noindex': ['robots: follow, noindex'],
        'meta-basics-missing': ['title', 'description'],
        'meta-social-missing': ['og:description', 'og:image', 'twitter:card'],
      },
    ],
    [
      'EXTERNAL_RESOURCES',
      'loads',
      atHome(
        home(
          {},
          '<script src="//cdn.test/a.js?k=1"></script><script src="//cdn.test/b.js" integrity="sha384-x"></script><script src="//static.loads.test/c.js"></script><link rel="stylesheet" href="http://loads.test/a.css">',
        ),
      ),
      { 'mixed-content': ['http://loads.test/a.css'], 'script-without-integrity': ['https://cdn.test/a.js'] },
    ],
    [
      'SERVER',
      'talks',
      atHome(home({ server: 'nginx/1.18.0', 'x-powered-by': 'PHP/7.4.3' })),
      {
        'server-version-disclosed': ['server: nginx/1.18.0'],
        'platform-disclosed': ['x-powered-by: PHP/7.4.3'],
      },
    ],
    [
      'SERVER',
      'proxied',
      atHome(home({ server: 'Caddy', 'x-fastcgi-cache': 'HIT' })),
      {
        'server-header-disagrees': [
          expect.stringMatching(/^server: Caddy, but Nginx was detected \(.*x-fastcgi-cache/),
        ],
      },
    ],
    [
      'WAF',
      'bare',
      atHome(home({ 'x-sucuri-id': [] })),
      { 'waf-not-seen': ['No header or cookie of a known firewall.'] },
    ],
  ];

  test.each(cases)('%s: %s', async (check, label, build, evidence) => {
    const report = await rig.scan(build(`${label}.test`));
    expect(evidenceOf(...report.checks)).toEqual(evidence);
    expect(inState(report, 'FLAGGED')).toEqual([check]);
    expect(inState(report, 'UNKNOWN')).toEqual([]);
  });
});

describe.concurrent('a report', () => {
  test('puts the gravest first, each with a remedy', async () => {
    const report = await rig.scan({
      name: 'plain.test',
      handler: routes({ '/': page('Home') }),
      certificate: { signer: 'self' },
    });
    expect(report.findings[0]).toEqual({
      code: 'certificate-self-signed',
      check: 'CERTIFICATE',
      severity: 'HIGH',
      title: 'The certificate is self-signed.',
      remedy: 'Use one from a public authority.',
    });
    expect([...new Set(report.findings.map(({ severity }) => severity))]).toEqual([
      'HIGH',
      'MEDIUM',
      'LOW',
      'INFO',
    ]);
    expect(evidenceOf(report.check.RESPONSE)).toEqual({
      'http-not-redirected': ['http://plain.test/: 200', 'http://www.plain.test/: 200'],
    });
  });

  test("does not judge a domain by another's pages", async () => {
    world.net.add({ name: 'target.test', handler: page('Target') });
    const report = await rig.scan({ ...soundSite('moved.test'), handler: redirect('https://target.test/') });
    expect(inState(report, 'PASSED')).toEqual(['RESPONSE', 'CERTIFICATE', 'DNS', 'WHOIS', 'SUBDOMAINS']);
    expect(report.check.COOKIES).toMatchObject({
      state: 'NOT_RUN',
      reason: 'The home page ends on target.test. Scan that domain instead.',
    });
  });

  test('keeps its findings through a bot challenge and an outage, and reports only true changes', async () => {
    const name = 'moody.test';
    const first = await rig.scan(
      soundSite(name, {
        '/': allowing('GET, TRACE', home({ 'set-cookie': 'a=1; HttpOnly; SameSite=Lax' })),
        '/sitemap.xml': send(404, ''),
      }),
    );
    const challenge = send(403, htmlDocument('Just a moment...'), {
      'cf-mitigated': 'challenge',
      'x-sucuri-id': '1',
    });
    const blocked = await rig.scan({ ...soundSite(name), handler: challenge });
    expect(blocked.check.COOKIES).toEqual({
      ...first.check.COOKIES,
      state: 'UNKNOWN',
      reasonCode: 'bot-challenge',
      reason: expect.any(String),
    });
    expect(blocked).toMatchObject({ findings: first.findings, allowedMethods: ['GET', 'TRACE'] });
    expect(inState(blocked, 'PASSED')).toEqual(['CERTIFICATE', 'DNS', 'WHOIS', 'SUBDOMAINS', 'WAF']);
    expect(await reconChanges(name)).toEqual([]);

    const down = await rig.scan({ ...soundSite(name), handler: send(500, '') });
    expect(down.findings.map(({ code }) => code)).toEqual([
      'site-down',
      'cookie-not-secure',
      'method-trace',
      'sitemap-missing',
    ]);
    expect((await rig.scan(soundSite(name))).findings).toEqual([]);
    expect(
      (await reconChanges(name)).map(({ subject, before, after }) => `${subject} ${before} ${after}`).sort(),
    ).toEqual([
      'cookie-not-secure MEDIUM null',
      'method-trace LOW null',
      'site-down HIGH null',
      'site-down null HIGH',
      'sitemap-missing LOW null',
    ]);
  });

  test('keeps only the part of a check that it could not judge', async () => {
    await rig.scan(
      soundSite('half.test', { '/robots.txt': send(404, ''), '/.well-known/security.txt': send(404, '') }),
    );
    const { check } = await rig.scan(soundSite('half.test', { '/.well-known/security.txt': send(500, '') }));
    expect(check.ROBOTS).toMatchObject({
      state: 'UNKNOWN',
      reasonCode: 'http-error',
      findings: [{ code: 'security-txt-missing' }],
    });
  });
});

test("does not pass a check on another scanner's old values", async () => {
  await rig.scan(soundSite('stale.test'));
  world.net.dns.fault = (name) => (name === '_dmarc.stale.test' ? 'servfail' : null);
  const { check } = await rig.scan(soundSite('stale.test'));
  expect(check.DNS).toMatchObject({
    state: 'UNKNOWN',
    reasonCode: 'needs-other-scanner',
    reason: expect.stringContaining('SERVFAIL'),
  });
});

test('a failure of crt.sh fails only its check, and Retry-After is obeyed', async () => {
  const site = soundSite('logs.test');
  rig.crtSh.certificates.set(site.name, [{ names: ['dev.logs.test'] }]);
  await rig.scan(site);
  const faults = [
    ['overloaded', 'service-error'],
    ['cancelled', 'service-nonsense'],
    ['throttled', 'rate-limited'],
    ['overloaded', 'rate-limited'],
  ];
  for (const [fault, reasonCode] of faults) {
    rig.crtSh.faults.set(site.name, CRT_SH_FAULTS[fault]);
    const report = await rig.scan(site);
    expect(inState(report, 'UNKNOWN')).toEqual(['SUBDOMAINS']);
    expect(report.check.SUBDOMAINS).toMatchObject({
      reasonCode,
      findings: [{ code: 'subdomain-sensitive' }],
    });
    expect(report).toMatchObject({ subdomainCount: 1, subdomains: ['dev.logs.test'] });
  }
  expect(rig.crtSh.searches.filter((name) => name === site.name)).toHaveLength(4);
  expect(await reconChanges(site.name)).toEqual([]);
});

test('the search can be turned off, and is paced', async () => {
  const stateWith = async (app, name) => {
    world.net.add(soundSite(name));
    await world.scan(name, 'recon', app);
    const { state, reasonCode } = (await rig.read(name)).check.SUBDOMAINS;
    return [state, reasonCode, rig.crtSh.searches.includes(name)];
  };
  const off = await world.openApp({ BLUEFROG_CRTSH_URL: 'off' });
  expect(await stateWith(off, 'off.test').finally(() => off.close())).toEqual(['NOT_RUN', null, false]);
  const slow = await world.openApp({ BLUEFROG_CRTSH_REQUESTS_PER_MINUTE: '1' });
  const states = await Promise.all(['one.test', 'two.test'].map((name) => stateWith(slow, name))).finally(
    () => slow.close(),
  );
  expect(states.sort()).toEqual([
    ['PASSED', null, true],
    ['UNKNOWN', 'rate-limited', false],
  ]);
});
