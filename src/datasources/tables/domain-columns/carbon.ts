import type { Party, Transfer, TransferGroup } from '../../../model/carbon.ts';
import {
  bigint,
  boolean,
  double,
  float,
  int,
  listOf,
  oneOf,
  record,
  text,
  timestamp,
} from '../column-types.ts';
import { ownedBy } from '../table.ts';

const transferGroup = record<TransferGroup>('transfer_group', {
  resourceType: text,
  party: oneOf<Party>(),
  requestCount: int,
  transferBytes: bigint,
});

const transfer = record<Transfer>('transfer', {
  url: text,
  resourceType: text,
  statusCode: int,
  transferBytes: bigint,
  startMs: double,
  endMs: double,
});

export const carbonColumns = ownedBy('carbon', {
  carbon_found_at: timestamp,
  carbon_url: text,
  carbon_bytes: bigint,
  carbon_co2: float,
  carbon_rating: text,
  carbon_model: text,
  carbon_model_version: text,
  carbon_first_byte_ms: float,
  carbon_request_count: int,
  carbon_breakdown: listOf(transferGroup),
  carbon_waterfall: listOf(transfer),
  carbon_green_hosting: boolean,
  carbon_green_provider: text,
  carbon_green_host: text,
  carbon_green_checked_at: timestamp,
  carbon_green_problem: text,
});
