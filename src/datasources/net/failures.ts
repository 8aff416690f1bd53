import { codeOf, messageOf } from '../../model/errors.ts';
import { ScanFailure } from '../../model/outcome.ts';

const OWN_FAULTS = [
  'ENETUNREACH',
  'ENETDOWN',
  'EADDRNOTAVAIL',
  'EAFNOSUPPORT',
  'EMFILE',
  'ENFILE',
  'ENOBUFS',
  'ENOMEM',
  'EACCES',
  'EPERM',
];

/** Words a socket's error as a reason. `peer` is the host that we were talking to. */
export function socketFailure(error: unknown, peer: string): ScanFailure {
  if (error instanceof ScanFailure) return error;
  const code = codeOf(error) ?? '';
  if (OWN_FAULTS.includes(code)) {
    return new ScanFailure('own-network', `This machine could not open a connection to ${peer} (${code}).`);
  }
  if (code === 'ECONNREFUSED')
    return new ScanFailure('connection-refused', `${peer} refused the connection.`);
  if (code === 'ETIMEDOUT')
    return new ScanFailure('connection-timeout', `The connection to ${peer} timed out.`);
  if (code === 'EHOSTUNREACH' || code === 'EHOSTDOWN') {
    return new ScanFailure('host-unreachable', `There is no route to ${peer}.`);
  }
  if (code.startsWith('HPE_')) {
    return new ScanFailure('http-malformed', `${peer} did not answer in HTTP (${messageOf(error)}).`);
  }
  if (/^ERR_(SSL|TLS|OSSL)_|^EPROTO$/.test(code)) {
    return new ScanFailure('tls-handshake', `The TLS handshake with ${peer} failed (${code}).`);
  }
  return new ScanFailure(
    'connection-reset',
    `${peer} closed the connection early (${code || messageOf(error)}).`,
  );
}

export type Stage = 'dns' | 'connect' | 'tls' | 'reply';

/** Words a deadline by the stage that it cut short. */
export function timeoutAt(stage: Stage, host: string, seconds: number): ScanFailure {
  if (stage === 'dns') return new ScanFailure('dns-timeout', `Looking up ${host} took over ${seconds} s.`);
  if (stage === 'reply')
    return new ScanFailure('http-timeout', `${host} did not answer within ${seconds} s.`);
  const step = stage === 'tls' ? 'finish the TLS handshake' : 'accept a connection';
  return new ScanFailure('connection-timeout', `${host} did not ${step} within ${seconds} s.`);
}
