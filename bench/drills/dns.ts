import type { DnsFault } from '../../testnet/dns-server.ts';
import { Audit } from './audit.ts';
import type { Drill } from './stage.ts';

export const dns: Drill = {
  name: 'dns',
  description: 'The resolver fails every name, then refuses, then is silent',
  async run(stage) {
    await stage.start();
    const audit = new Audit(stage);
    const { load } = audit;
    await audit.begin();
    audit.excusedCodes = ['dns-failure', 'dns-unreachable', 'dns-timeout', 'own-network'];

    const faults: DnsFault[] = stage.options.isShort ? ['servfail'] : ['servfail', 'refused', 'silence'];
    const scanRegulars = async (): Promise<string[]> => {
      // A new request could otherwise join a visit that has its addresses already.
      await load.stop();
      await audit.finished([...load.scanIds]);
      const ids = await Promise.all(load.regulars.map((name) => load.requestScan(name, ['probe'])));
      load.start();
      return (await audit.finished(ids)).flatMap(({ steps }) => steps.map(({ outcome }) => String(outcome)));
    };
    for (const fault of faults) {
      stage.net.dns.fault = () => fault;
      const during = (await scanRegulars()).filter((outcome) => outcome !== 'FAILED');
      stage.check(`scans fail while the resolver gives ${fault}`, during);
      await stage.expectReadiness(200, 'without DNS, as the API needs none');
      stage.net.dns.fault = () => null;
      const after = (await scanRegulars()).filter((outcome) => outcome !== 'OK');
      stage.check('scans succeed as soon as it is back', after);
    }
    await audit.verify();
  },
};
