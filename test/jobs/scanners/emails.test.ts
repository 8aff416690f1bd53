import { readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { App } from '../../../src/app.ts';
import { FIRST_ADMIN } from '../../../src/core/accounts.ts';
import { checkEmails } from '../../../src/jobs/mail/check-emails.ts';
import { page, routes } from '../../../testnet/handlers.ts';
import { listen, LOOPBACK } from '../../../testnet/loopback.ts';
import {
  catchAll,
  greylisting,
  mailboxes,
  type MailServer,
  startMail,
} from '../../../testnet/mail-server.ts';
import { CLOSED_ADDRESS, FORBIDDEN_ADDRESS, SPARE_ADDRESS } from '../../../testnet/testnet.ts';
import { Api, useApi } from '../../support/api.ts';
import { bluefrog } from '../../support/command.ts';
import { scratchFolder } from '../../support/stores.ts';

// The world's own app has the probe off; `app` has it on.
const world = useApi({ BLUEFROG_SMTP_RECIPIENTS_PER_SECOND: '1000' });
let mail: MailServer;
let probing: Record<string, string>;
let app: App;
let api: Api;

beforeAll(async () => {
  ({ server: mail, environment: probing } = await startMail(world.net));
  mail.transcript = '';
  app = await world.openApp({
    ...probing,
    BLUEFROG_SMTP_HELO_NAME: 'frog.test',
    BLUEFROG_SMTP_SENDER: 'probe@frog.test',
  });
  api = new Api(await app.listen());
});
afterAll(() => Promise.all([app.close(), mail.close()]));
afterEach(() => {
  expect(mail.transcript).toMatch(/^(?:(?:EHLO |MAIL FROM:|RCPT TO:|QUIT)[^\r\n]*\r\n)*$/);
  mail.transcript = '';
  mail.refusal = null;
  world.net.dns.fault = () => null;
});

/** MX hosts at these addresses, in order of preference, which is against that of names and of the answer. */
function mx(name: string, ...addresses: string[]) {
  const records = addresses.map((data, index) => {
    const exchange = `mx${9 - index}.${name}`;
    world.net.dns.set(exchange, [{ name: exchange, type: 'A', data }]);
    return { name, type: 'MX' as const, data: { preference: 5 + 5 * index, exchange } };
  });
  world.net.dns.set(name, records.reverse());
}

function site(name: string, ...emails: string[]) {
  const links = emails.map((email) => `<a href="mailto:${email}">Write</a>`).join(' ');
  world.net.add({ name, handler: routes({ '/': page('Home', links) }) });
}

const FIELDS =
  'email verdict reasonCode reason isRole isDisposable isCatchAll hasMxRecord mxHost mxIpAddress mxCountryCode checkedAt';

async function validate(emails: string[], client = api) {
  const { data, errors } = await client.post(
    `mutation($emails: [String!]!) { emailValidate(emails: $emails) { emailValidations { ${FIELDS} } userErrors { code field } } }`,
    { emails },
  );
  expect(errors).toBeUndefined();
  return data.emailValidate;
}

const brief = (all: { verdict: string; reasonCode: string }[]) =>
  all.map((one) => `${one.verdict} ${one.reasonCode}`);
const verdicts = async (...emails: string[]) => brief((await validate(emails)).emailValidations);
const stored = async (name: string) =>
  (await api.post(`{ domain(name: "${name}") { emailValidations { ${FIELDS} } } }`)).data.domain
    .emailValidations;

describe('emailValidate', () => {
  test('without the probe, DNS and lists decide', async () => {
    mx('firm.test', '8.8.8.8', LOOPBACK);
    mx('mailinator.com', LOOPBACK);
    site('implicit.test');
    world.net.dns.set('nomail.test', [
      { name: 'nomail.test', type: 'MX', data: { preference: 0, exchange: '.' } },
      { name: 'nomail.test', type: 'A', data: LOOPBACK },
    ]);
    world.net.dns.set('dangling.test', [
      { name: 'dangling.test', type: 'MX', data: { preference: 1, exchange: 'gone.test' } },
      { name: 'dangling.test', type: 'A', data: LOOPBACK },
    ]);
    world.net.dns.fault = (name) => (name === 'broken.test' ? 'servfail' : null);
    const domains = [
      'implicit.test',
      'mailinator.com',
      'nomail.test',
      'dangling.test',
      'gone.test',
      'broken.test',
    ];
    const emails = [' info@Firm.test\r\n', ...domains.map((domain) => `anna@${domain}`), 'anna'];
    const { emailValidations: all } = await validate(emails, world.admin);
    expect(brief(all)).toEqual([
      ...['UNKNOWN not-probed', 'UNKNOWN not-probed', 'RISKY disposable', 'UNDELIVERABLE null-mx'],
      ...[
        'UNDELIVERABLE no-mail-server',
        'UNDELIVERABLE no-such-domain',
        'UNKNOWN dns-error',
        'UNDELIVERABLE bad-syntax',
      ],
    ]);
    expect(all[0]).toMatchObject({
      isRole: true,
      mxHost: 'mx9.firm.test',
      mxIpAddress: '8.8.8.8',
      mxCountryCode: 'US',
    });
    expect(all[1]).toMatchObject({
      isRole: false,
      isDisposable: false,
      hasMxRecord: false,
      mxHost: 'implicit.test',
    });
    expect(mail.transcript).not.toContain('EHLO');
  });

  test('the probe tells mailboxes apart, past a dead host and over several connections', async () => {
    mx('staff.test', CLOSED_ADDRESS, LOOPBACK);
    mx('all.test', LOOPBACK);
    mail.policies.set('all.test', catchAll);
    const absent = Array.from({ length: 12 }, (_, index) => `a${index}@staff.test`);
    expect(
      await verdicts(...absent, 'anna@staff.test', 'jürgen@staff.test', 'anna@all.test', 'a@[127.0.0.1]'),
    ).toEqual([
      ...absent.map(() => 'UNDELIVERABLE no-such-mailbox'),
      ...['DELIVERABLE accepted', 'DELIVERABLE accepted', 'RISKY catch-all', 'UNKNOWN unverifiable'],
    ]);
    expect(mail.transcript).toContain('EHLO frog.test\r\n');
    expect(mail.transcript).toContain('MAIL FROM:<probe@frog.test> SMTPUTF8\r\n');
  });

  test('a greylisting catch-all is found out at the second try', async () => {
    mx('greyall.test', LOOPBACK);
    mail.policies.set('greyall.test', greylisting(catchAll));
    expect(await verdicts('anna@greyall.test')).toEqual(['UNKNOWN greylisted']);
    expect(await verdicts('anna@greyall.test')).toEqual(['RISKY catch-all']);
  });

  test('a full mailbox for a made-up address is a catch-all', async () => {
    mx('brim.test', LOOPBACK);
    mail.policies.set('brim.test', (to) => (to.startsWith('anna@') ? null : '552 5.2.2 Mailbox full'));
    expect(await verdicts('anna@brim.test')).toEqual(['RISKY catch-all']);
  });

  test('line ends never reach the wire, and a private host is not dialled', async () => {
    mx('wire.test', LOOPBACK);
    mx('inner.test', FORBIDDEN_ADDRESS);
    const listener = await listen(
      createServer((socket) => socket.end('554 Reached\r\n')),
      FORBIDDEN_ADDRESS,
      mail.port,
    );
    onTestFinished(listener.close);
    const emails = ['a@wire.test>\r\nDATA\r\n<b@wire.test', '"a\nDATA"@wire.test', 'a@inner.test'];
    const { emailValidations: all } = await validate(emails);
    expect(brief(all)).toEqual([
      'UNDELIVERABLE bad-syntax',
      'UNDELIVERABLE bad-syntax',
      'UNKNOWN smtp-error',
    ]);
    expect(all[2].reason).toContain('not public');
    expect(mail.transcript).not.toContain('wire.test');
  });

  test.each<[string, (socket: Socket) => void, string]>([
    ['hangs up', (socket) => socket.end(), 'closed the connection'],
    ['talks HTTP', (socket) => socket.write('HTTP/1.1 400 Bad\r\n'), 'did not answer in SMTP'],
    ['goes on and on', (socket) => socket.write('220-more\r\n'.repeat(5000)), 'bytes'],
    [
      'answers unasked',
      (socket) => socket.write(`220 Hi\r\n${'250 Ok\r\n'.repeat(4)}`),
      'did not answer in SMTP',
    ],
  ])('a server that %s proves nothing', async (_, serve, reason) => {
    onTestFinished((await listen(createServer(serve), SPARE_ADDRESS, mail.port)).close);
    mx('odd.test', SPARE_ADDRESS);
    expect((await validate(['anna@odd.test'])).emailValidations).toMatchObject([
      { verdict: 'UNKNOWN', reason: expect.stringContaining(reason) },
    ]);
  });

  test('a silent server and a silent resolver end at the deadline', async () => {
    onTestFinished((await listen(createServer(), SPARE_ADDRESS, mail.port)).close);
    mx('silent.test', SPARE_ADDRESS);
    world.net.dns.fault = (name) => (name === 'mute.test' ? 'silence' : null);
    const checks = await checkEmails(
      app.services,
      ['a@silent.test', 'a@mute.test'],
      0.5,
      new AbortController().signal,
    );
    expect(checks).toMatchObject(
      Array(2).fill({ validation: { verdict: 'UNKNOWN' }, failure: { code: 'timeout' } }),
    );
  });

  test('bad entries, long lists and narrow keys are user errors', async () => {
    expect(await validate([' ', 'a', 'a'.repeat(501), 'a\0'])).toMatchObject({
      emailValidations: [{ email: 'a' }],
      userErrors: ['0', '2', '3'].map((index) => ({ code: 'INVALID', field: ['emails', index] })),
    });
    expect((await validate(Array(101).fill('a'))).userErrors).toMatchObject([{ code: 'LIMIT_EXCEEDED' }]);
    for (const key of [{ readOnly: true }, { group: 'client' }]) {
      expect((await validate(['a'], await api.withKey(key))).userErrors).toMatchObject([
        { code: 'FORBIDDEN' },
      ]);
    }
  });
});

describe('the scanner', () => {
  test('an unread site is not known, and one without addresses has none', async () => {
    expect((await world.scan('unread.test', 'emails')).step.reasonCode).toBe('needs-other-scanner');
    expect(await stored('unread.test')).toBeNull();
    site('quiet.test');
    await world.scan('quiet.test', 'emails');
    expect(await stored('quiet.test')).toEqual([]);
  });

  test('faults keep a verdict, and only a real refusal changes it', async () => {
    site('steady.test', 'anna@post.test');
    mx('post.test', LOOPBACK);
    const scan = async () => (await world.scan('steady.test', 'emails', app)).step;
    await scan();
    const before = await stored('steady.test');
    expect(brief(before)).toEqual(['DELIVERABLE accepted']);

    world.net.dns.fault = (name) => (name.endsWith('post.test') ? 'servfail' : null);
    expect(await scan()).toMatchObject({ outcome: 'FAILED', reasonCode: 'dns-failure' });
    world.net.dns.fault = () => null;
    mail.refusal = '554 5.7.1 Blocked';
    expect(await scan()).toMatchObject({ outcome: 'BLOCKED', reasonCode: 'service-refused' });
    mail.refusal = null;
    for (const reply of ['550 5.7.1 Client host rejected', '421 4.7.0 Slow down', '451 4.3.0 Try later']) {
      mail.policies.set('post.test', () => reply);
      await scan();
    }
    mx('post.test', CLOSED_ADDRESS, LOOPBACK);
    mail.policies.set('post.test', catchAll);
    await scan();
    expect(await stored('steady.test')).toEqual(before);

    mail.policies.set('post.test', mailboxes());
    await scan();
    expect(await world.changes('steady.test')).toEqual([
      { kind: 'email-verdict', subject: 'anna@post.test', before: 'DELIVERABLE', after: 'UNDELIVERABLE' },
    ]);
  });

  test('export writes the CSV, for one domain or for all', async () => {
    site(
      'leads.test',
      'anna@csv.test',
      'x1@csv.test',
      'anna@csvall.test',
      'anna@gone.test',
      'anna@down.test',
      'anna@lame.test',
    );
    world.net.dns.set('lame.test', [
      { name: 'lame.test', type: 'MX', data: { preference: 1, exchange: 'mx.gone.test' } },
    ]);
    for (const name of ['csv.test', 'csvall.test']) mx(name, LOOPBACK);
    mx('down.test', CLOSED_ADDRESS);
    mail.policies.set('csvall.test', catchAll);
    await world.scan('leads.test', 'emails', app);
    const out = join(scratchFolder(), 'validated_emails.csv');
    const [one, all, none] = await Promise.all(
      [['www.leads.test'], ['--out', out], ['unknown.test']].map((args) =>
        bluefrog(['export', 'emails', ...args], world.environment),
      ),
    );
    const lines = [
      'Domain,Email,Format Valid,MX Record Found,MX Host,MX IP,Country,SMTP Valid,SMTP Reason',
      'leads.test,anna@csv.test,Yes,Yes,mx9.csv.test,127.0.0.1,,Yes,Accepted (250)',
      'leads.test,x1@csv.test,Yes,Yes,mx9.csv.test,127.0.0.1,,No,Rejected (550)',
      'leads.test,anna@csvall.test,Yes,Yes,mx9.csvall.test,127.0.0.1,,,Accepted (250)',
      'leads.test,anna@gone.test,Yes,No,,,,No,No MX record',
      'leads.test,anna@down.test,Yes,Yes,mx9.down.test,127.0.0.3,,,SMTP error',
      'leads.test,anna@lame.test,Yes,Yes,,,,No,Not attempted',
      '',
    ];
    expect(one!.stdout.split('\r\n')).toEqual(lines);
    expect(all).toMatchObject({ code: 0, stdout: '' });
    expect(readFileSync(out, 'utf8').split('\r\n')).toEqual(expect.arrayContaining(lines));
    expect(none).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('no result for unknown.test'),
    });
  });

  test('a greylisted mailbox is unknown, retried by the schedule, then deliverable', async () => {
    site('grey.test', 'anna@grey.test');
    mail.policies.set('grey.test', greylisting(mailboxes('anna')));
    await app.core.tracking.track(FIRST_ADMIN, { names: ['grey.test'] });
    await app.runner.attendTo('grey.test');
    await expect.poll(async () => brief((await stored('grey.test')) ?? [])).toEqual(['UNKNOWN greylisted']);
    world.clock.advance({ seconds: 600 });
    await app.runner.attendTo('grey.test');
    await expect.poll(async () => brief(await stored('grey.test'))).toEqual(['DELIVERABLE accepted']);
  });
});
