import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CertStreamServer } from '../../testnet/certstream.ts';
import { NEWCOMERS } from '../../testnet/samples/newcomers.ts';
import { useApi } from '../support/api.ts';

const [DENTIST] = NEWCOMERS;
const DOMAIN = `query ($name: String!) {
  domain(name: $name) {
    availability { status } site { title } checks { scanner outcome }
    discovery { source firstSeenAt certificateSeenAt subdomains }
  }
  domains(first: 5) { nodes { name } }
}`;

// From the intake on, ct-logs.test.ts goes the same way on both stores.
describe('discovery by CertStream', () => {
  const stream = new CertStreamServer();
  const world = useApi();
  beforeAll(() => stream.start());
  afterAll(() => stream.close());

  test('an announced certificate becomes a scanned, searchable domain with no other action', async () => {
    world.net.add(DENTIST);
    const app = await world.openApp(stream.environment);
    onTestFinished(() => app.close());
    app.runner.start();
    app.jobs.start();
    await expect.poll(() => stream.clients.size).toBe(1);
    const seenAt = new Date(Date.now() - 60_000).toISOString();
    stream.announce([`*.${DENTIST.name}`, `booking.${DENTIST.name}`], Date.parse(seenAt));

    const member = await world.admin.newMember();
    const read = async () => (await member.post(DOMAIN, { name: DENTIST.name })).data;
    const attempted = async () =>
      (await read()).domain?.checks.flatMap(({ scanner, outcome }) => (outcome ? scanner : [])).sort();
    await expect.poll(attempted).toEqual(['classify', 'dns', 'geo', 'probe', 'site', 'tech', 'tls']);
    expect(await read()).toMatchObject({
      domain: {
        availability: { status: 'UP' },
        site: { title: 'Millbrook Dental Practice' },
        discovery: {
          source: 'certstream',
          firstSeenAt: seenAt,
          certificateSeenAt: seenAt,
          subdomains: [`booking.${DENTIST.name}`],
        },
      },
      domains: { nodes: [{ name: DENTIST.name }] },
    });
  });
});
