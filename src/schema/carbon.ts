import { Float, Int } from 'type-graphql';
import { PARTIES, type Party } from '../model/carbon.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';

const PartyEnum = enumOf('Party', PARTIES, "FIRST is the page's registrable domain, with its subdomains.");

@Plain()
export class TransferGroup {
  @Required(() => String, 'Such as document, script, image or font.') resourceType!: string;
  @Required(() => PartyEnum) party!: Party;
  @Required(() => Int) requestCount!: number;
  @Required(() => Float) transferBytes!: number;
}

@Plain('One request, or one hop of a redirect. Times count from the start of the load.')
export class Transfer {
  @Required(() => String) url!: string;
  @Required(() => String) resourceType!: string;
  @Optional(() => Int, 'Null when nothing answered.') statusCode!: number | null;
  @Required(() => Float) transferBytes!: number;
  @Required(() => Float) startMs!: number;
  @Optional(() => Float, 'Null when it was still open as the measuring ended.') endMs!: number | null;
}

@Plain('One first view of a page on a desktop.')
export class CarbonAudit {
  @Column('carbon_url') @Required(() => String) url!: string;
  @Column('carbon_bytes')
  @Required(() => Float, 'Headers and bodies, before decompression.')
  transferBytes!: number;
  @Column('carbon_co2') @Required(() => Float, 'Grams of CO2e, estimated.') co2Grams!: number;
  @Column('carbon_rating') @Required(() => String, 'From A+ to F.') rating!: string;
  @Column('carbon_model') @Required(() => String) model!: string;
  @Column('carbon_model_version') @Required(() => String, 'The version of @tgwf/co2.') modelVersion!: string;
  @Column('carbon_first_byte_ms')
  @Optional(() => Float, 'Of the last document, with connecting.')
  firstByteMs!: number | null;
  @Column('carbon_request_count') @Required(() => Int) requestCount!: number;
  @Column('carbon_breakdown')
  @Required(() => [TransferGroup], 'Heaviest first. They add up to the totals.')
  breakdown!: TransferGroup[];
  @Column('carbon_waterfall')
  @Required(() => [Transfer], 'The 500 heaviest requests, in order of start.')
  waterfall!: Transfer[];
  @Column('carbon_green_hosting')
  @Optional(() => Boolean, 'False: the directory has no evidence. Null: not known.')
  greenHosting!: boolean | null;
  @Column('carbon_green_provider') @Optional(() => String) greenProvider!: string | null;
  @Column('carbon_green_checked_at')
  @Optional(() => DateTime, 'When the directory last answered.')
  greenCheckedAt!: Date | null;
  @Column('carbon_green_problem')
  @Optional(() => String, "Why this audit's check failed.")
  greenCheckProblem!: string | null;
  @Column('carbon_found_at') @Required(() => DateTime) foundAt!: Date;
}

export const CarbonAuditConnection = connectionOf('CarbonAudit', CarbonAudit);
