import { CERTIFICATE_PROBLEMS, type CertificateProblem } from '../model/findings.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

export const CertificateProblemEnum = enumOf('CertificateProblem', CERTIFICATE_PROBLEMS);

@Plain()
export class Certificate {
  @Column('ssl_host') @Optional(() => String, 'The host that presented it.') host!: string | null;
  @Column('ssl_issuer') @Optional(() => String) issuer!: string | null;
  @Column('ssl_issuer_org') @Optional(() => String) issuerOrganization!: string | null;
  @Column('ssl_org') @Optional(() => String, "The subject's.") organization!: string | null;
  @Column('ssl_names') @Required(() => [String]) names!: string[];
  @Column('ssl_valid_from') @Optional(() => DateTime) validFrom!: Date | null;
  @Column('ssl_expires_at') @Required(() => DateTime) expiresAt!: Date;
  @Column('ssl_problems') @Required(() => [CertificateProblemEnum]) problems!: CertificateProblem[];
  @Column('ssl_protocol') @Optional(() => String, 'Such as TLSv1.3.') protocol!: string | null;
  @Column('ssl_cipher') @Optional(() => String) cipher!: string | null;
  @Column('ssl_fingerprint') @Optional(() => String, 'SHA-256.') fingerprint!: string | null;
  @Column('http_version') @Optional(() => String, 'The one agreed in the handshake.') httpVersion!:
    string | null;
  @Column('certificate_info') @Optional(() => String, 'All this in one line.') summary!: string | null;
  @Column('tls_found_at') @Required(() => DateTime) foundAt!: Date;
}
