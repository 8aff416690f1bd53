import type { Answer } from 'dns-packet';
import { afterAll, beforeAll, expect } from 'vitest';
import { startCrtSh } from '../../testnet/crt-sh.ts';
import { canonical, file, type Handler, htmlDocument, routes, send } from '../../testnet/handlers.ts';
import { Registry } from '../../testnet/registry.ts';
import type { Site } from '../../testnet/testnet.ts';
import { ADMIN_TOKEN, Api } from './api.ts';
import { NO_BROWSER, World } from './world.ts';

export const SOUND_HEADERS = {
  'strict-transport-security': 'max-age=31536000',
  'content-security-policy': "default-src 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'set-cookie': 'id=1; Secure; HttpOnly; SameSite=Lax',
  'x-sucuri-id': '1',
  server: 'nginx',
};
const SOUND_HEAD = ['description', 'og:title', 'og:description', 'og:image', 'twitter:card']
  .map((name) => `<meta name="${name}" content="Bread">`)
  .join('');

export const plain = (body: string) => file('text/plain', body);
export const txt = (name: string, data: string): Answer => ({ name, type: 'TXT', data });
export const home = (headers: object = {}, head = '') =>
  send(200, htmlDocument('Home', '<h1>Home</h1>', SOUND_HEAD + head), { ...SOUND_HEADERS, ...headers });

export const allowing =
  (allow: string, handler: Handler): Handler =>
  (request, response) =>
    (request.method === 'OPTIONS' ? send(204, '', { allow }) : handler)(request, response);

/** A site that passes every check, until `paths` or `fallback` spoil it. */
export function soundSite(name: string, paths: Record<string, Handler> = {}, fallback?: Handler): Site {
  const sound = {
    '/': allowing('GET, HEAD, OPTIONS', home()),
    '/robots.txt': plain('User-agent: *\nDisallow: /cart'),
    '/sitemap.xml': file('application/xml', `<urlset><url><loc>https://${name}/</loc></url></urlset>`),
    '/.well-known/security.txt': plain(`Contact: mailto:security@${name}\nExpires: 2099-01-01T00:00:00Z`),
  };
  return {
    name,
    handler: canonical(`https://${name}`, routes({ ...sound, ...paths }, fallback)),
    records: [
      { name, type: 'NS', data: 'ns1.host.test' },
      { name, type: 'NS', data: 'ns2.host.test' },
      { name, type: 'CAA', data: { tag: 'issue', value: 'ca.test' } },
      txt(name, 'v=spf1 -all'),
      txt(`_dmarc.${name}`, 'v=DMARC1; p=reject'),
    ],
  };
}

const REPORT = `query ($name: String!) { domain(name: $name) { recon {
  checks { name state reasonCode reason concludedAt details findings { code evidence seenAt } }
  findings { code check severity title remedy }
  technologies { name }
  allowedMethods waf subdomainCount subdomains openPorts reachablePaths
} } }`;

/** The app with every service that recon uses. `ports` gives listeners for the ports beside the web's. */
export function useRecon(
  settings: Record<string, string> = {},
  ports: () => Promise<string[]> = async () => [],
) {
  const world = new World();
  const rig = {
    world,
    admin: null as unknown as Api,
    registry: null as unknown as Registry,
    crtSh: null as unknown as Awaited<ReturnType<typeof startCrtSh>>,

    async read(name: string, api?: Api) {
      const { data, errors } = await (api ?? rig.admin).post(REPORT, { name });
      expect(errors).toBeUndefined();
      const { recon } = data.domain;
      return (
        recon && { ...recon, check: Object.fromEntries(recon.checks.map((check) => [check.name, check])) }
      );
    },

    async scan(site: Site, api?: Api) {
      world.net.add(site);
      expect((await world.scan(site.name, 'recon')).step).toMatchObject({ outcome: 'OK' });
      return rig.read(site.name, api);
    },
  };
  beforeAll(async () => {
    await world.start('sqlite', { BLUEFROG_ADMIN_TOKEN: ADMIN_TOKEN, ...NO_BROWSER, ...settings });
    rig.registry = await Registry.start(world.net);
    rig.crtSh = await startCrtSh();
    const portMap = [world.environment.BLUEFROG_PORT_MAP, rig.registry.portMapping, ...(await ports())];
    Object.assign(world.environment, rig.registry.environment, rig.crtSh.environment, {
      BLUEFROG_PORT_MAP: portMap.join(),
    });
    await world.app.close();
    world.app = await world.openApp();
    rig.admin = new Api(await world.app.listen());
  });
  afterAll(async () => {
    await world.close();
    await Promise.all([rig.registry.close(), rig.crtSh.close()]);
  });
  return rig;
}

/** Each finding's evidence, by code. */
export const evidenceOf = (...checks: { findings: { code: string; evidence: string[] }[] }[]) =>
  Object.fromEntries(
    checks.flatMap(({ findings }) => findings.map(({ code, evidence }) => [code, evidence])),
  );
