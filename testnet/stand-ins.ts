import { startCrtSh } from './crt-sh.ts';
import { startMail } from './mail-server.ts';
import { Registry } from './registry.ts';
import type { Testnet } from './testnet.ts';

export interface StandIns {
  /** Goes over the testnet's own. */
  environment: Record<string, string>;
  close(): Promise<void>;
}

/** Starts a registry, a mail server and a certificate search, which answer for every name under .test. */
export async function startStandIns(net: Testnet): Promise<StandIns> {
  const [registry, mail, crtSh] = await Promise.all([Registry.start(net), startMail(net), startCrtSh()]);
  return {
    environment: {
      ...registry.environment,
      ...mail.environment,
      ...crtSh.environment,
      BLUEFROG_PORT_MAP: `${mail.environment.BLUEFROG_PORT_MAP},${registry.portMapping}`,
    },
    close: async () => void (await Promise.all([registry.close(), mail.close(), crtSh.close()])),
  };
}
