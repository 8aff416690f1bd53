import { Int } from 'type-graphql';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';

@Plain()
export class DnsRecord {
  @Required(() => String, 'A, AAAA, CNAME, MX, NS, TXT, CAA, SOA, SPF or DMARC.') type!: string;
  @Required(() => String, 'As in a zone file.') value!: string;
  @Optional(() => Int, 'Seconds.') ttl!: number | null;
}

@Plain('A record appearing, or going.')
export class DnsHistoryEntry extends DnsRecord {
  @Required(() => DateTime) at!: Date;
  @Required(() => Boolean) removed!: boolean;
}

export const DnsHistoryEntryConnection = connectionOf('DnsHistoryEntry', DnsHistoryEntry);

@Plain()
export class Dns {
  @Column('dns_name_exists') @Required(() => Boolean, 'False for NXDOMAIN.') nameExists!: boolean;
  @Column('dns_records') @Required(() => [DnsRecord]) records!: DnsRecord[];
  @Column('spf') @Optional(() => String) spf!: string | null;
  @Column('dmarc') @Optional(() => String) dmarc!: string | null;
  @Column('accepts_mail') @Optional(() => Boolean, 'By DNS alone. False for a null MX.') acceptsMail!:
    boolean | null;
  @Column('dns_found_at') @Required(() => DateTime) foundAt!: Date;
}
