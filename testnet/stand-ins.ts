import { startCrtSh } from './crt-sh.ts';
import { LOOPBACK } from './loopback.ts';
import { startGreenCheck } from './green-check.ts';
import { startMail } from './mail-server.ts';
import { MapServer } from './maps.ts';
import { Registry } from './registry.ts';
import { SAMPLE_SITES, UNREGISTERED_NAME } from './samples/index.ts';
import { startSampleCertStream } from './samples/newcomers.ts';
import { linkedOnly } from './samples/linked-only.ts';
import { shop } from './samples/shop.ts';
import { TAG_VENDORS } from './tags/vendors.ts';
import type { Testnet } from './testnet.ts';
import { WebPageTestServer } from './webpagetest.ts';

export interface StandIns {
  /** Goes over the testnet's own. */
  environment: Record<string, string>;
  close(): Promise<void>;
}

function hostSampleMail(net: Testnet): void {
  for (const record of SAMPLE_SITES.flatMap(({ records = [] }) => records)) {
    const name = record.type === 'MX' ? record.data.exchange : '.';
    if (name !== '.') net.dns.set(name, [{ name, type: 'A', ttl: 300, data: LOOPBACK }]);
  }
}

/** Starts a stand-in for each outside service. They answer for every name under .test. */
export async function startStandIns(net: Testnet): Promise<StandIns> {
  net.add(...TAG_VENDORS, linkedOnly);
  hostSampleMail(net);
  const [registry, mail] = await Promise.all([Registry.start(net), startMail(net)]);
  registry.holdings.set(UNREGISTERED_NAME, null);
  const all: StandIns[] = [
    registry,
    mail,
    await startCrtSh(),
    await startSampleCertStream(net),
    await MapServer.start(),
    await startGreenCheck([`www.${shop.name}`]),
    await WebPageTestServer.start(net),
  ];
  return {
    environment: {
      ...Object.fromEntries(all.flatMap(({ environment }) => Object.entries(environment))),
      BLUEFROG_PORT_MAP: `${mail.environment.BLUEFROG_PORT_MAP},${registry.portMapping}`,
    },
    close: async () => void (await Promise.all(all.map((standIn) => standIn.close()))),
  };
}
