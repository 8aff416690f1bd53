import { dmarcPolicy } from '../../analysis/dns-records.ts';
import { dayOf, type Found, when } from '../../analysis/recon/verdict.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { CertificateProblem } from '../../model/findings.ts';
import type { FindingCode } from '../../model/recon-findings.ts';
import type { Visit } from '../scanner.ts';
import type { Conclusion } from './conclusion.ts';
import { currentFacts } from './current-facts.ts';

const CERTIFICATE_WARNING_MS = 14 * DAY_MS;

const PROBLEM_CODES: Record<CertificateProblem, FindingCode> = {
  EXPIRED: 'certificate-expired',
  NOT_YET_VALID: 'certificate-not-yet-valid',
  WRONG_HOST: 'certificate-wrong-host',
  SELF_SIGNED: 'certificate-self-signed',
  INCOMPLETE_CHAIN: 'certificate-incomplete-chain',
  UNTRUSTED: 'certificate-untrusted',
};

export async function checkCertificate(visit: Visit): Promise<Conclusion> {
  const tls = await currentFacts(visit, 'tls', [
    'ssl_host',
    'ssl_valid_from',
    'ssl_expires_at',
    'ssl_problems',
    'ssl_protocol',
    'ssl_cipher',
    'certificate_info',
  ]);
  const { ssl_expires_at: expiresAt, ssl_protocol: protocol, ssl_cipher: cipher } = tls;
  if (expiresAt === null) return { found: { 'https-missing': ['Port 443 refuses connections.'] } };
  const summary = `${tls.ssl_host} presents ${tls.certificate_info}`;
  const leftMs = expiresAt.getTime() - visit.clock.now();
  // A certificate that lives for days is always near its end, so it has until its last quarter.
  const warningMs = Math.min(
    CERTIFICATE_WARNING_MS,
    (expiresAt.getTime() - (tls.ssl_valid_from?.getTime() ?? 0)) / 4,
  );
  const problems: Found = Object.fromEntries(
    tls.ssl_problems.map((problem) => [PROBLEM_CODES[problem], [summary]]),
  );
  return {
    found: {
      ...problems,
      'certificate-expiring': when(leftMs > 0 && leftMs < warningMs, `It expires on ${dayOf(expiresAt)}.`),
      'tls-obsolete': when(protocol === 'TLSv1' || protocol === 'TLSv1.1', `${protocol}`),
      'tls-no-forward-secrecy': when(
        protocol !== 'TLSv1.3' && cipher !== null && !/DHE|EDH/.test(cipher),
        `${cipher}`,
      ),
    },
    details: [summary, `${protocol} with ${cipher}`],
  };
}

export async function checkDns(visit: Visit): Promise<Conclusion> {
  const { name, parent } = visit.domain;
  const zone = await currentFacts(visit, 'dns', ['dns_name_exists', 'dns_records', 'spf']);
  if (!zone.dns_name_exists) return { found: { 'dns-name-missing': [`NXDOMAIN for ${name}`] } };
  const values = (type: string): string[] =>
    zone.dns_records.filter((record) => record.type === type).map(({ value }) => value);
  const policy = dmarcPolicy(zone.dns_records);
  // A subdomain inherits CAA and DMARC, and needs SPF only if it has mail of its own.
  const isApex = parent === null;
  const lastRule = zone.spf
    ?.toLowerCase()
    .split(' ')
    .find((term) => /^[-+~?]?all$/.test(term));
  return {
    found: {
      'dns-single-name-server': values('NS').length === 1 ? values('NS') : [],
      'caa-missing': when(isApex && values('CAA').length === 0, `No CAA record at ${name}`),
      'spf-missing': when(
        zone.spf === null && (isApex || values('MX').length > 0),
        `No v=spf1 record at ${name}`,
      ),
      'spf-multiple': values('SPF').length > 1 ? values('SPF') : [],
      'spf-allows-all': when(lastRule === 'all' || lastRule === '+all', `${zone.spf}`),
      'dmarc-missing': when(isApex && policy === 'missing', `No v=DMARC1 record at _dmarc.${name}`),
      'dmarc-invalid': policy === 'invalid' ? values('DMARC') : [],
      'dmarc-not-enforced': policy === 'none' ? values('DMARC') : [],
    },
    details: zone.dns_records
      .filter(({ type }) => type !== 'TXT' && type !== 'SOA')
      .map(({ type, value }) => `${type} ${value}`),
  };
}
