import { startCrtSh } from './crt-sh.ts';
import { LOOPBACK } from './loopback.ts';
import { startGreenCheck } from './green-check.ts';
import { startMail } from './mail-server.ts';
import { Registry } from './registry.ts';
import { SAMPLE_SITES } from './samples/index.ts';
import { shop } from './samples/shop.ts';
import { TAG_VENDORS } from './tags/vendors.ts';
import type { Testnet } from './testnet.ts';

export interface StandIns {
  /** Goes over the testnet's own. */
  environment: Record<string, string>;
  close(): Promise<void>;
}

/** Starts a registry, a mail server and a certificate search, which answer for every name under .test. */
export async function startStandIns(net: Testnet): Promise<StandIns> {
  net.add(...TAG_VENDORS);
  const [registry, mail, crtSh] = await Promise.all([Registry.start(net), startMail(net), startCrtSh()]);
  for (const record of SAMPLE_SITES.flatMap(({ records = [] }) => records)) {
    const name = record.type === 'MX' ? record.data.exchange : '.';
    if (name !== '.') net.dns.set(name, [{ name, type: 'A', ttl: 300, data: LOOPBACK }]);
  }
  const greenCheck = await startGreenCheck([`www.${shop.name}`]);
  return {
    environment: {
      ...registry.environment,
      ...mail.environment,
      ...crtSh.environment,
      ...greenCheck.environment,
      BLUEFROG_PORT_MAP: `${mail.environment.BLUEFROG_PORT_MAP},${registry.portMapping}`,
    },
    close: async () =>
      void (await Promise.all([registry.close(), mail.close(), crtSh.close(), greenCheck.close()])),
  };
}
