import { toListing } from '../../../analysis/businesses/listing.ts';
import { rowWrite } from '../../../core/finding.ts';
import { dnsRecords, domainVariations } from '../../../datasources/tables/discovery.ts';
import { type DomainName, parseDomainName } from '../../../model/domain-name.ts';
import { Refusal } from '../../../model/errors.ts';
import { DNS_RECORD_TYPES } from '../../../model/findings.ts';
import type { Cargo } from '../cargo.ts';
import { FAILURE, type OldRow } from '../old-row.ts';
import { timeOf } from './history-key.ts';

function hostOf(row: OldRow): DomainName {
  return parseDomainName(row.raw('domain').replace(/^\s*(?:https?:\/\/)?(?:\*\.)*/i, ''));
}

/** A row of `domains`. Its status was the place in Hunter's queue, and every name is scanned anew here. */
export function readHunted(row: OldRow): Cargo {
  return { sightings: [{ host: hostOf(row).name, seenAt: row.date('created_at') ?? undefined }] };
}

export function readCertified(row: OldRow): Cargo {
  const seenAt = row.date('first_seen') ?? row.date('cert_seen_at') ?? undefined;
  return { sightings: [{ host: hostOf(row).name, seenAt, isCertified: true }] };
}

/** Hunter never saw a redirect, so its `final_url` and `redirect_count` say nothing. */
export function readVariation(row: OldRow): Cargo | null {
  const { name } = hostOf(row);
  const values = { success: row.flag('success'), status_code: row.int('status_code') };
  if (!values.status_code) return row.leave('status_code', FAILURE);
  const key = { domain: name, variation: row.raw('variation'), attempted_at: timeOf(row, 'attempted_at') };
  return { rows: [rowWrite(domainVariations, key, values)] };
}

export function readDnsRecord(row: OldRow): Cargo | null {
  const domain = hostOf(row);
  const type = DNS_RECORD_TYPES.find((known) => known === row.raw('record_type').toUpperCase());
  if (type === undefined)
    throw new Refusal('INVALID', `Its type is not one of ${DNS_RECORD_TYPES.join(', ')}.`);
  if (row.text('record_value') === null) return null;
  const key = {
    domain: domain.name,
    record_type: type,
    record_value: row.raw('record_value'),
    scan_date: timeOf(row, 'scan_date'),
  };
  return { domain, rows: [rowWrite(dnsRecords, key, { ttl: row.int('ttl'), removed: false })] };
}

export function readBusiness(row: OldRow): Cargo {
  const listing = toListing({
    name: row.raw('name'),
    address: row.text('address'),
    website: row.text('website'),
    phone: row.text('phone'),
    reviewsAverage: row.number('reviews_average', 0, 5),
    latitude: row.number('latitude', -90, 90),
    longitude: row.number('longitude', -180, 180),
    queries: row.text('query'),
  });
  if (listing === null) throw new Refusal('INVALID', 'It has no name.');
  return { listing };
}
