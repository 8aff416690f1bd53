import { firstDistinct, tidy } from '../../../analysis/tidy.ts';
import { domainsProcessed } from '../../../datasources/tables/domains-processed.ts';
import { CATEGORIES, MAX_TAGS } from '../../../model/classification.ts';
import { SECOND_MS } from '../../../model/clock.ts';
import type { DomainName } from '../../../model/domain-name.ts';
import { registeredName } from '../../../model/registration.ts';
import { byName, MAX_TECHNOLOGIES } from '../../../model/technology.ts';
import { repairName } from '../../maintenance/dedupe/repair-name.ts';
import { type Cargo, isEmpty, known, type Section } from '../cargo.ts';
import { FAILURE, isObject, type OldRow } from '../old-row.ts';
import { sameColumns } from './columns.ts';
import { readLighthouse } from './lighthouse.ts';
import { readSite } from './site.ts';

const EVIDENCE = 'imported from the original Blue Frog';
// prettier-ignore
const PLACE = [
  'as_name', 'isp', 'org', 'city', 'region', 'region_name', 'postal_code', 'country', 'country_code', 'continent',
  'continent_code', 'time_zone',
];
const MAX_AS_NUMBER = 2 ** 32 - 1;
const MAX_SUBDOMAINS = 10_000;

/** `updated` is the time of the status check, or the registry's date of change: whichever was written with it. */
function isUpdatedWith(row: OldRow, column: string): boolean {
  const gap = Math.abs(Number(row.writtenAt('updated')) - Number(row.writtenAt(column)));
  return row.cell(column) !== null && gap < SECOND_MS;
}

function readProbe(row: OldRow, updated: Date | null): Section | null {
  const status = row.flag('status');
  if (status === false) return row.leave('status', 'down, which one timeout was enough for');
  if (status === null) return null;
  const at = (isUpdatedWith(row, 'status') ? updated : null) ?? row.writtenAt('status');
  return { owner: 'probe', at, facts: { status, site_status: 'UP' } };
}

function readRegistration(row: OldRow, domain: DomainName, updated: Date | null): Section | null {
  const found = known({ registrar: row.text('registrar'), registered: row.date('registered') });
  if (isEmpty(found)) return null;
  const at = row.writtenAt(...Object.keys(found));
  const isChangeDate = isUpdatedWith(row, 'registrar') && !isUpdatedWith(row, 'status');
  const facts = {
    ...found,
    is_registered: true,
    registered_name: registeredName(domain.name),
    registration_changed_at: isChangeDate ? updated : null,
    registration_protocol: 'WHOIS' as const,
    registry_answered_at: at,
  };
  return { owner: 'whois', at, facts };
}

function readAsNumber(row: OldRow): number | null {
  const text = row.text('as_number');
  if (text === null || /^(?:AS)?(?:0|None)?$/i.test(text))
    return text ? row.leave('as_number', FAILURE) : null;
  const number = Number(/^(?:AS ?)?(\d+)(?: |$)/i.exec(text)?.[1]);
  return number <= MAX_AS_NUMBER ? number : row.refuse('as_number', 'an AS number');
}

function readHosting(row: OldRow): Section | null {
  const [lat, lon] = [row.number('lat', -90, 90), row.number('lon', -180, 180)];
  if (lat === 0 && lon === 0) for (const column of ['lat', 'lon']) row.leave(column, FAILURE);
  const isPlaced = lat !== null && lon !== null && (lat !== 0 || lon !== 0);
  const facts = known({
    ...sameColumns(row, domainsProcessed, PLACE),
    as_number: readAsNumber(row),
    ...(isPlaced && { lat, lon }),
  });
  return isEmpty(facts) ? null : { owner: 'geo', at: row.writtenAt(...Object.keys(facts)), facts };
}

/** The original had no list of categories, so a phrase that is not one of ours becomes a tag. */
function readClassification(row: OldRow): Section | null {
  const answer = row
    .text('site_type')
    ?.toUpperCase()
    .replace(/^\W+|\W+$/g, '');
  if (answer === undefined) return null;
  if (answer !== 'BUSINESS' && answer !== 'PERSONAL') return row.leave('site_type', "a model's stray answer");
  const phrase = row.text('site_category')?.toLowerCase();
  const category = CATEGORIES.find((name) => name === phrase) ?? null;
  const words = [category ? null : phrase, ...row.list('site_type_tags')];
  const facts = {
    site_type: answer,
    site_category: category,
    site_type_tags: firstDistinct(
      words.map((word) => word?.toLowerCase()),
      MAX_TAGS,
    ),
    classify_evidence: [EVIDENCE],
  };
  return { owner: 'classify', at: row.writtenAt('site_type'), facts };
}

function readTechnologies(row: OldRow): Section | null {
  const value = row.json('tech_detect');
  if (value === null) return null;
  const given = isObject(value) ? (value.technologies ?? []) : row.list('tech_detect');
  if (!Array.isArray(given)) return row.refuse('tech_detect', 'a list of technologies');
  const names = firstDistinct(
    given.map((name) => (typeof name === 'string' ? tidy(name, 100) : null)),
    MAX_TECHNOLOGIES,
  );
  // An empty list is also what a failed fetch left.
  if (names.length === 0 || (isObject(value) && value.status === 'failed'))
    return row.leave('tech_detect', FAILURE);
  // The engine always has a confidence, but both the column and the API take null.
  const confidence = null as unknown as number;
  const technologies = names
    .map((name) => ({ name, version: null, categories: [], confidence, evidence: [EVIDENCE] }))
    .sort(byName);
  return { owner: 'tech', at: row.writtenAt('tech_detect'), facts: { tech_served: technologies } };
}

/** Some workers wrote whole hosts, and some only what comes before the name. */
function readSubdomains(row: OldRow, { name }: DomainName): string[] {
  return ['raw_subdomains', 'subdomains']
    .flatMap((column) => row.list(column, ',', MAX_SUBDOMAINS))
    .map((host) => host.toLowerCase().replace(/\.$/, ''))
    .map((host) => (host === name || host.endsWith(`.${name}`) ? host : `${host}.${name}`));
}

/** A row of `domains_processed`. */
export function readDomain(row: OldRow): Cargo {
  const domain = repairName({ domain: row.raw('domain'), tld: row.raw('tld') });
  const home = `https://${domain.name}/`;
  const updated = row.date('updated');
  // These two follow from who tracks the domain.
  for (const column of ['user_managed', 'refresh_hours']) row.cell(column);
  const sections = [
    readProbe(row, updated),
    readRegistration(row, domain, updated),
    readHosting(row),
    readSite(row, home),
    readClassification(row),
    readTechnologies(row),
    readLighthouse(row, home),
  ].filter((section) => section !== null);
  // A subdomain's row is a user's own, and must not show among its parent's.
  const hosts = domain.parent === null ? [domain.name, ...readSubdomains(row, domain)] : [];
  const seenAt = row.firstWrittenAt ?? undefined;
  return { domain, sections, sightings: hosts.map((host) => ({ host, seenAt })) };
}
