import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rootCertificates } from 'node:tls';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { BrowserRunner } from '../../../../src/datasources/net/browser/browser-runner.ts';
import { reaperPrefix } from '../../../../src/datasources/net/browser/reaper.ts';
import { Dialer } from '../../../../src/datasources/net/dialer.ts';
import { readSettings } from '../../../../src/model/settings.ts';
import { endless, file, page, redirect, routes, silence } from '../../../../testnet/handlers.ts';
import { listen } from '../../../../testnet/loopback.ts';
import { FORBIDDEN_ADDRESS } from '../../../../testnet/testnet.ts';
import { CHROME, readProcesses, useBrowserTraces, withChrome } from '../../../support/chrome.ts';
import { useWorld } from '../../../support/world.ts';
import { SLOW } from '../../../support/stores.ts';

const entry = new URL('./open-pages.ts', import.meta.url);
const onLinux = test.runIf(process.platform === 'linux');

withChrome('a browser job', () => {
  const world = useWorld(CHROME);
  const traces = useBrowserTraces();

  beforeAll(() => world.net.add({ name: 'good.test', handler: page('Good') }));
  afterEach(async () => {
    vi.unstubAllEnvs();
    await world.app.services.browser.settle();
    await expect.poll(traces.leftovers).toEqual([]);
  });

  function open(
    [url, ...more]: string[],
    { runner = world.app.services.browser, signal = new AbortController().signal } = {},
  ) {
    return runner.run({ entry, input: { url, more }, timeoutSeconds: 100, signal });
  }

  function runnerWith(environment: Record<string, string>) {
    const { dns, pacer } = world.app.services;
    const settings = readSettings({ ...world.environment, ...environment });
    return new BrowserRunner({ settings, pacer, dialer: new Dialer(dns, settings) });
  }

  /** A site that never answers; resolves when the browser has asked. */
  function stall(name: string) {
    world.net.add({ name, handler: silence });
    return expect.poll(() => world.net.requests).toContain(`https://${name}/`);
  }

  function startHost(prefix: string[], ...urls: string[]) {
    const [program, ...args] = [
      ...prefix,
      process.execPath,
      fileURLToPath(new URL('./host.ts', import.meta.url)),
    ];
    const env = { PATH: process.env.PATH, TMPDIR: tmpdir(), ...world.environment };
    const host = spawn(program, [...args, ...urls], { env, stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void host.kill('SIGKILL'));
    return host;
  }

  test('trusts the extra authorities, checks certificates in every other way, and calls nobody else', async () => {
    const bundle = join(tmpdir(), 'bundle.pem');
    writeFileSync(bundle, [...rootCertificates, world.net.authority.rootPem].join('\n'));
    const certificates = {
      'expired.test': { expiresInDays: -1 },
      'wrong-host.test': { names: ['other.test'] },
      'self-signed.test': { signer: 'self' },
      'private.test': { signer: 'untrusted' },
    } as const;
    for (const [name, certificate] of Object.entries(certificates))
      world.net.add({ name, certificate, handler: page('Bad') } as never);
    const connect = vi.spyOn(Dialer.prototype, 'connect');
    onTestFinished(() => connect.mockRestore());

    const names = ['good.test', ...Object.keys(certificates)];
    const runner = runnerWith({ NODE_EXTRA_CA_CERTS: bundle });
    expect(
      await open(
        names.map((name) => `https://${name}/`),
        { runner },
      ),
    ).toEqual([
      'Good',
      'ERR_CERT_DATE_INVALID',
      'ERR_CERT_COMMON_NAME_INVALID',
      'ERR_CERT_AUTHORITY_INVALID',
      'ERR_CERT_AUTHORITY_INVALID',
    ]);
    // The testnet's certificates say that their issuer can be fetched from ca.invalid.
    const dialled = connect.mock.calls.map(([host]) => host).filter((host) => host !== 'ca.invalid');
    expect(new Set(dialled)).toEqual(new Set(names));
  });

  test('does not trust an authority that it was not given', async () => {
    const runner = runnerWith({ NODE_EXTRA_CA_CERTS: '' });
    expect(await open(['https://good.test/'], { runner })).toEqual(['ERR_CERT_AUTHORITY_INVALID']);
  });

  test('reaches an allowed address in every way, and a forbidden one in none', async () => {
    async function target(address: string) {
      const seen = { connections: 0, datagrams: 0, paths: new Set<string>() };
      const server = createServer((request, response) => {
        seen.paths.add(request.url!);
        page('Target')(request, response);
      }).on('connection', () => seen.connections++);
      new WebSocketServer({ server }).on('connection', (socket, request) => {
        seen.paths.add(request.url!);
        socket.send('hello');
      });
      const listener = await listen(server, address);
      const udp = createSocket('udp4', () => seen.datagrams++).bind(0, address);
      await once(udp, 'listening');
      onTestFinished(async () => void (await Promise.all([listener.close(), udp.close()])));
      return {
        seen,
        port: listener.port,
        host: `${address}:${listener.port}`,
        udp: `${address}:${udp.address().port}`,
      };
    }
    const [allowed, forbidden] = await Promise.all([target('127.0.0.1'), target(FORBIDDEN_ADDRESS)]);
    world.net.add({ name: 'inside.test', address: FORBIDDEN_ADDRESS, handler: page('Inside') });
    const hosts = [allowed.host, forbidden.host, `inside.test:${forbidden.port}`];
    const script = `
      const ended = (thing) => new Promise((done) => (thing.onload = thing.onerror = thing.onmessage = done));
      const tries = ${JSON.stringify(hosts)}.flatMap((host) => [
        ended(Object.assign(new Image(), { src: 'http://' + host + '/image' })),
        fetch('/to?' + host, { mode: 'no-cors' }),
        fetch('https://' + host + '/secure', { mode: 'no-cors' }),
        ended(new WebSocket('ws://' + host + '/socket')),
        ended(new Worker('/worker.js?' + host)),
        ended(new SharedWorker('/shared.js?' + host).port),
        ended(document.body.appendChild(Object.assign(document.createElement('iframe'), { src: 'http://' + host + '/frame' }))),
      ]);
      const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${forbidden.udp}' }] });
      peer.createDataChannel('');
      peer.setLocalDescription();
      tries.push(new Promise((done) => {
        peer.onicecandidate = ({ candidate }) => candidate || done();
        setTimeout(done, 3000);
      }));
      window.outcome = Promise.allSettled(tries).then(() => 'tried');`;
    const worker = `fetch('http://' + location.search.slice(1) + '/worker', { mode: 'no-cors' }).finally(() => postMessage(''))`;
    const shared = `onconnect = ({ ports: [port] }) => {
      const socket = new WebSocket('ws://' + location.search.slice(1) + '/shared');
      socket.onmessage = socket.onerror = () => port.postMessage('');
    }`;
    world.net.add({
      name: 'curious.test',
      handler: routes({
        '/': page('Curious', `<script>${script}</script>`),
        '/worker.js': file('text/javascript', worker),
        '/shared.js': file('text/javascript', shared),
        '/to': (request, response) =>
          redirect(`http://${request.url!.split('?')[1]}/redirect`, 302)(request, response),
      }),
    });

    expect(await open(['http://curious.test/', `http://curious.test/to?${forbidden.host}`])).toEqual([
      'tried',
      'ERR_EMPTY_RESPONSE',
    ]);
    expect(allowed.seen.paths).toEqual(
      new Set(['/image', '/redirect', '/socket', '/worker', '/shared', '/frame']),
    );
    expect(forbidden.seen).toEqual({ connections: 0, datagrams: 0, paths: new Set() });
  });

  test('ends when the page loads without end', SLOW, async () => {
    const drain = `fetch('/flood').then((reply) => reply.body.pipeTo(new WritableStream()))`;
    world.net.add({
      name: 'flood.test',
      handler: routes({
        '/': page('Flood', `<script>window.outcome = ${drain}</script>`),
        '/flood': endless('', 'x'.repeat(4e6)),
      }),
    });
    await expect(open(['http://flood.test/'])).rejects.toMatchObject({ code: 'too-large' });
  });

  onLinux('gets no secrets, and can be cancelled while running or waiting', async () => {
    vi.stubEnv('BLUEFROG_ADMIN_TOKEN', 'hush-hush');
    const [first, second] = [new AbortController(), new AbortController()];
    const asked = stall('cancelled.test');
    const running = open(['https://cancelled.test/'], first);
    const waiting = open(['https://waiting.test/'], second);
    await asked;

    const pids = traces.processes().map(({ pid }) => pid);
    const environments = readProcesses('environ').filter(({ pid }) => pids.includes(pid));
    expect(environments.length).toBeGreaterThan(1);
    expect(environments.filter(({ text }) => text.includes('hush-hush'))).toEqual([]);
    second.abort(new Error('Not wanted'));
    await expect(waiting).rejects.toThrow('Not wanted');
    first.abort(new Error('Stopped'));
    await expect(running).rejects.toThrow('Stopped');
  });

  onLinux.each([
    [
      'browser',
      (command: string) => command.includes('--remote-debugging-pipe') && !command.includes('--type='),
    ],
    ['task', (command: string) => command.startsWith(process.execPath)],
  ])('fails with a reason when its %s crashes', async (name, isVictim) => {
    const asked = stall(`${name}.test`);
    const ending = open([`https://${name}.test/`]).catch((error) => error);
    await asked;
    process.kill(traces.processes().find(({ text }) => isVictim(text))!.pid, 'SIGKILL');
    expect(await ending).toMatchObject({ code: 'browser-failed' });
  });

  test('fails with a remedy when the program is not a browser, and clears stale profiles', async () => {
    const stale = join(tmpdir(), 'bluefrog-chrome-stale');
    mkdirSync(stale);
    utimesSync(stale, 0, 0);
    const runner = runnerWith({ BLUEFROG_CHROME_PATH: process.execPath });
    await expect(open(['https://good.test/'], { runner })).rejects.toMatchObject({
      code: 'browser-failed',
      message: expect.stringContaining('BLUEFROG_CHROME_PATH'),
    });
    expect(existsSync(stale)).toBe(false);
  });

  test('does not outlive a server that is killed outright', async () => {
    const asked = stall('orphan.test');
    const host = startHost([], 'https://orphan.test/');
    await asked;
    expect(traces.profiles()).toHaveLength(1);
    host.kill('SIGKILL');
    await expect.poll(traces.leftovers).toEqual([]);
  });

  test.runIf(reaperPrefix().length > 0)(
    'leaves no zombie to a server that is the first process of its container',
    async () => {
      // As a subreaper, the host inherits orphans and never collects them, just as Node does as process 1.
      const [perl, , , prctl] = reaperPrefix();
      const host = startHost(
        [perl, '-e', `syscall(${prctl}, 36, 1, 0, 0, 0); exec @ARGV`],
        'https://good.test/',
      );
      await once(host.stdout, 'data');
      expect(readFileSync(`/proc/${host.pid}/cmdline`, 'utf8')).toContain('host.ts');
      const children = readProcesses('status').filter(({ text }) => text.includes(`\nPPid:\t${host.pid}\n`));
      expect(children).toEqual([]);
    },
  );
});
