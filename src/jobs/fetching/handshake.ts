import { X509Certificate } from 'node:crypto';
import type { DetailedPeerCertificate, TLSSocket } from 'node:tls';
import type { Presented } from '../../analysis/certificate-problems.ts';
import { type Stage, timeoutAt } from '../../datasources/net/failures.ts';
import { withDeadline } from '../../model/abort.ts';
import { SECOND_MS } from '../../model/clock.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Visit } from '../scanner.ts';
import { sharedFetcher } from './page-fetcher.ts';

/** What a server showed in one TLS handshake. */
export interface Handshake extends Presented {
  protocol: string | null;
  cipher: string;
  httpVersion: 'HTTP/2' | 'HTTP/1.1';
}

const MAX_CHAIN_LENGTH = 10;

function chainOf(socket: TLSSocket): X509Certificate[] {
  // A root names itself as its issuer, and a server without a certificate gives an empty object.
  const links = new Set<DetailedPeerCertificate>();
  let link: DetailedPeerCertificate | undefined = socket.getPeerCertificate(true);
  for (; link?.raw && !links.has(link) && links.size < MAX_CHAIN_LENGTH; link = link.issuerCertificate) {
    links.add(link);
  }
  return [...links].map(({ raw }) => new X509Certificate(raw));
}

function read(host: string, socket: TLSSocket): Handshake {
  const [leaf, ...issuers] = chainOf(socket);
  if (leaf === undefined || Number.isNaN(Date.parse(leaf.validFrom) + Date.parse(leaf.validTo))) {
    throw new ScanFailure('tls-handshake', `${host} sent no certificate that can be read.`);
  }
  return {
    host,
    chain: [leaf, ...issuers],
    verifyError: socket.authorized ? null : String(socket.authorizationError),
    protocol: socket.getProtocol(),
    cipher: socket.getCipher().standardName,
    httpVersion: socket.alpnProtocol === 'h2' ? 'HTTP/2' : 'HTTP/1.1',
  };
}

/** One paced handshake on port 443, with no request sent. A ScanFailure is returned, not thrown. */
export async function handshake(visit: Visit, host: string): Promise<Handshake | ScanFailure> {
  const { dialer, pacer, settings } = visit;
  const seconds = settings.networkTimeoutSeconds;
  let stage: Stage = 'dns';
  try {
    await pacer.waitTurn(host, visit.signal);
    const overdue = (): Error => timeoutAt(stage, host, seconds);
    const socket = await withDeadline(visit.signal, seconds * SECOND_MS, overdue, (signal) =>
      dialer.connectTls(host, 443, {
        signal,
        alpn: ['h2', 'http/1.1'],
        lookups: visit.shared(sharedFetcher).lookups,
        onStage: (begun) => (stage = begun),
      }),
    );
    try {
      return read(host, socket);
    } finally {
      socket.destroy();
    }
  } catch (error) {
    if (error instanceof ScanFailure) return error;
    throw error;
  }
}
