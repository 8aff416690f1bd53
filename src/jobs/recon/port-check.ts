import { when } from '../../analysis/recon/verdict.ts';
import type { Lookups } from '../../datasources/net/dialer.ts';
import { type Stage, timeoutAt } from '../../datasources/net/failures.ts';
import { withDeadline } from '../../model/abort.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Visit } from '../scanner.ts';
import type { Conclusion } from './conclusion.ts';

const PORTS = [21, 22, 80, 443, 8080];
const TIMEOUT_SECONDS = 3;

type PortState = 'open' | 'closed' | 'filtered';

/** Connects and hangs up: nothing is sent or read. */
async function knock(visit: Visit, host: string, port: number, lookups: Lookups): Promise<PortState> {
  await visit.pacer.waitTurn(host, visit.signal);
  let stage: Stage = 'dns';
  const onStage = (next: Stage): void => void (stage = next);
  try {
    const socket = await withDeadline(
      visit.signal,
      TIMEOUT_SECONDS * 1000,
      () => timeoutAt(stage, host, TIMEOUT_SECONDS),
      (signal) => visit.dialer.connect(host, port, { signal, lookups, onStage }),
    );
    socket.destroy();
    return 'open';
  } catch (error) {
    const code = error instanceof ScanFailure && error.code;
    if (code === 'connection-refused') return 'closed';
    if (code === 'connection-timeout' || code === 'host-unreachable') return 'filtered';
    throw error;
  }
}

async function knockAll(visit: Visit, host: string): Promise<Conclusion> {
  const lookups: Lookups = new Map();
  const states = await Promise.all(PORTS.map((port) => knock(visit, host, port, lookups)));
  if (states.every((state) => state === 'filtered'))
    return new ScanFailure('connection-timeout', `${host} answered on no port.`);
  const open = PORTS.filter((_, index) => states[index] === 'open');
  const ifOpen = (port: number): string[] =>
    when(open.includes(port), `${host}:${port} accepts connections.`);
  return {
    found: { 'port-ftp-open': ifOpen(21), 'port-ssh-open': ifOpen(22), 'port-8080-open': ifOpen(8080) },
    details: PORTS.map((port, index) => `${port} ${states[index]}`),
    columns: { open_ports: open.join() },
  };
}

/** Of the proved name itself, or of its www where only that has an address. Redirects play no part. */
export async function checkPorts(visit: Visit): Promise<Conclusion> {
  try {
    return await knockAll(visit, visit.domain.name);
  } catch (error) {
    if (!(error instanceof ScanFailure) || error.code !== 'dns-no-address') throw error;
    return knockAll(visit, `www.${visit.domain.name}`);
  }
}
