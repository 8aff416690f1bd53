import {
  type DomainFacts,
  domainsProcessed,
  type FactColumn,
  type FactOwner,
  FOUND_AT,
} from '../../datasources/tables/domains-processed.ts';
import { type DomainName, unicodeName } from '../../model/domain-name.ts';
import type { Cell, Column, ColumnType } from '../../model/export.ts';
import type { Sighting } from '../domain-reader.ts';

export interface DomainRow {
  domain: DomainName;
  /** Only the columns that the export needs. */
  facts: DomainFacts;
  sighting: Sighting | null;
}

export interface DomainColumn extends Column<DomainRow> {
  needs: readonly FactColumn[] | 'sighting';
}

const DEFAULTS = new Set([
  ...['domain', 'status', 'url', 'title', 'language', 'market_country', 'hosting_country', 'site_type'],
  ...['technologies', 'emails', 'phone', 'mobile_performance_score', 'last_checked_at'],
]);

function column(
  name: string,
  type: ColumnType,
  needs: DomainColumn['needs'],
  of: DomainColumn['of'],
): DomainColumn {
  return { name, heading: name, type, isDefault: DEFAULTS.has(name), needs, of };
}

function fact(name: string, type: ColumnType, source = name as FactColumn): DomainColumn {
  return column(name, type, [source], ({ facts }) => facts[source] as Cell);
}

/** A list reads as empty until its scanner has looked, which must not pass for "found none". */
function looked<C extends FactColumn>(
  name: string,
  type: ColumnType,
  source: C,
  of = (value: DomainFacts[C]) => value as Cell,
): DomainColumn {
  const foundAt = FOUND_AT[domainsProcessed.columns[source].owner as FactOwner];
  return column(name, type, [source, foundAt], ({ facts }) => (facts[foundAt] ? of(facts[source]) : null));
}

/** As in searches: what a partial look saw is there, but only a whole one can tell that there is none. */
function seen(list: string[], isWhole: boolean): string[] | null {
  return isWhole || list.length > 0 ? list : null;
}

function technologies(name: string, source: FactColumn, of: (facts: DomainFacts) => string[]): DomainColumn {
  return column(name, 'LIST', [source, 'tech_served_partial', 'tech_rendered_partial'], ({ facts }) =>
    source in facts
      ? seen(of(facts), facts.tech_served_partial === false || facts.tech_rendered_partial === false)
      : null,
  );
}

/** The list, and whether it has any. */
function contacts(source: 'emails' | 'phone_numbers', flag: string): DomainColumn[] {
  const needs = [source, FOUND_AT.site, 'contact_page_problem'] as const;
  const listOf = ({ facts }: DomainRow): string[] | null =>
    facts[FOUND_AT.site] ? seen(facts[source], facts.contact_page_problem === null) : null;
  const hasAny = (row: DomainRow): boolean | null => {
    const list = listOf(row);
    return list && list.length > 0;
  };
  return [column(source, 'LIST', needs, listOf), column(flag, 'BOOLEAN', needs, hasAny)];
}

const SCORES = (['mobile', 'desktop'] as const).flatMap((device) =>
  (['performance', 'accessibility', 'best_practices', 'seo'] as const).map(
    (category) => `${device}_${category}_score` as const,
  ),
);

/** Users' scripts rest on these: add to them, and never rename one or change the defaults. */
export const DOMAIN_COLUMNS: readonly DomainColumn[] = [
  column('domain', 'TEXT', [], ({ domain }) => domain.name),
  column('unicode_domain', 'TEXT', [], ({ domain }) => unicodeName(domain.name)),
  column('tld', 'TEXT', [], ({ domain }) => domain.tld),
  fact('status', 'TEXT', 'site_status'),
  fact('url', 'TEXT', 'final_url'),
  fact('is_parked', 'BOOLEAN'),
  fact('redirects_to', 'TEXT'),
  fact('title', 'TEXT'),
  fact('description', 'TEXT'),
  fact('language', 'TEXT', 'main_language'),
  fact('market_country', 'TEXT'),
  fact('hosting_country', 'TEXT', 'country_code'),
  fact('ip_address', 'TEXT', 'hosting_ip_address'),
  fact('as_number', 'NUMBER'),
  fact('as_name', 'TEXT'),
  fact('site_type', 'TEXT'),
  fact('site_category', 'TEXT'),
  technologies('technologies', 'tech_detect', (facts) => facts.tech_detect),
  technologies('technology_versions', 'technologies', (facts) =>
    facts.technologies.map(({ name, version }) => (version ? `${name} ${version}` : name)),
  ),
  ...contacts('emails', 'has_email'),
  fact('phone', 'DIGITS'),
  ...contacts('phone_numbers', 'has_phone'),
  looked('addresses', 'LIST', 'addresses'),
  fact('contact_page_url', 'TEXT'),
  looked('social_profiles', 'LIST', 'social_media_profiles'),
  fact('registrar', 'TEXT'),
  fact('registered_at', 'TIME', 'registered'),
  fact('registration_expires_at', 'TIME'),
  fact('certificate_issuer', 'TEXT', 'ssl_issuer'),
  fact('certificate_expires_at', 'TIME', 'ssl_expires_at'),
  ...SCORES.map((name) => fact(name, 'NUMBER', name)),
  fact('audited_at', 'TIME', 'lighthouse_fetch_time'),
  fact('carbon_rating', 'TEXT'),
  fact('has_google_tag', 'BOOLEAN', 'contains_gtm_or_ga'),
  looked(
    'tag_vendors',
    'LIST',
    'tag_verdicts',
    (verdicts) =>
      verdicts && seen([...new Set(verdicts.tags.map(({ vendor }) => vendor))], verdicts.doubt === null),
  ),
  column('source', 'TEXT', 'sighting', ({ sighting }) => sighting?.source),
  column('first_seen_at', 'TIME', 'sighting', ({ sighting }) => sighting?.firstSeenAt),
  fact('last_checked_at', 'TIME', 'updated'),
];
