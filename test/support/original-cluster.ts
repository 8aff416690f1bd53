import { hash } from 'node:crypto';
import { inject } from 'vitest';
import { Session } from '../../src/datasources/cassandra/session.ts';
import { readSettings } from '../../src/model/settings.ts';
import { cassandraHost } from './stores.ts';

export const uidOf = (firebaseUid: string) => hash('sha256', firebaseUid);

const DDL = { prepare: false, readTimeout: 120_000 };
const typed = (type: string, names: string) => names.split(' ').map((name) => `${name} ${type}`);

/** The tables as the original's API declares them, or as its workers' writes show them to be on its oldest cluster. */
function tablesOf(layout: 'declared' | 'live') {
  const as = (declared: string, live: string, names: string) =>
    typed(layout === 'live' ? live : declared, names);
  const lighthouse = [
    ...as('int', 'float', 'mobile_performance_score mobile_seo_score desktop_performance_score'),
    ...as('float', 'int', 'mobile_largest_contentful_paint mobile_total_blocking_time'),
    ...as('timestamp', 'text', 'lighthouse_fetch_time'),
    ...typed('text', 'lighthouse_url mobile_performance_suggestions'),
  ];
  const business = typed('text', 'name address website phone query');
  // prettier-ignore
  return {
    'domain_discovery.domains_processed': [
      ...typed('text', 'domain tld registrar as_name city country_code phone title description ssl_issuer'),
      ...typed('text', 'site_type site_category languages tech_detect site_type_tags'),
      ...as('text', 'boolean', 'status'), ...as('timestamp', 'text', 'updated registered'),
      ...as('int', 'text', 'as_number'), ...as('text', 'list<text>', 'emails'), ...typed('float', 'lat lon'),
      ...typed('boolean', 'has_cart_or_product contains_gtm_or_ga user_managed'), ...lighthouse,
      'last_enriched timestamp', 'h1_count int', 'raw_subdomains set<text>', 'PRIMARY KEY (domain, tld)',
    ],
    'domain_discovery.domains': ['domain text PRIMARY KEY', 'status int', ...as('timestamp', 'bigint', 'created_at')],
    'domain_discovery.domain_variations': [
      'domain text, variation text, success boolean, status_code int', ...as('timestamp', 'bigint', 'attempted_at'),
      'PRIMARY KEY (domain, variation, attempted_at)',
    ],
    'domain_discovery.certstream_domains': ['domain text PRIMARY KEY'],
    'domain_discovery.domain_page_metrics': [
      'domain text, url text, scan_date timestamp, status_code int', ...lighthouse, 'PRIMARY KEY (domain, url, scan_date)',
    ],
    'domain_discovery.analytics_tag_health': [
      'domain text, scan_date timestamp, compliance_status text', ...as('text', 'list<text>', 'working_variants'),
      ...typed('map<text,text>', 'found_analytics variant_results'), 'PRIMARY KEY (domain, scan_date)',
    ],
    'domain_discovery.carbon_audits': ['domain text, url text, scan_date timestamp, bytes int, co2 float, PRIMARY KEY (domain, url, scan_date)'],
    'domain_discovery.misc_tool_results': ['domain text, url text, tool_name text, scan_date timestamp, data map<text,text>, PRIMARY KEY (domain, url, tool_name, scan_date)'],
    'domain_discovery.dns_records': ['domain text, record_type text, record_value text, scan_date timestamp, PRIMARY KEY ((domain, record_type), record_value, scan_date)'],
    'domain_discovery.businesses': [...business, ...typed('float', 'reviews_average latitude longitude'), 'PRIMARY KEY (name, address)'],
    'domain_discovery.tracking_specs': ['category text PRIMARY KEY'],
    'maps.businesses': [...business, ...typed('double', 'reviews_average latitude longitude'), 'PRIMARY KEY ((name, address))'],
    'profiles.user_profiles': ['uid text PRIMARY KEY', ...typed('text', 'first_name email phone domains tests')],
    'profiles.billing_info': ['uid text PRIMARY KEY', ...typed('text', 'name country plan')],
    'profiles.user_domain_prefs': ['domain text, tld text, uid text, refresh_hours int, PRIMARY KEY ((domain, tld), uid)'],
  };
}

/** Makes the tables that `rows` names. A row's `$at` is when it was written. */
export async function makeOriginal(
  layout: 'declared' | 'live',
  rows: Record<string, Record<string, unknown>[]>,
) {
  const prefix = `${inject('runPrefix')}o${layout[0]}_`;
  const source = readSettings({
    BLUEFROG_CASSANDRA_HOSTS: cassandraHost!,
    BLUEFROG_CASSANDRA_KEYSPACE_PREFIX: prefix,
  }).cassandra;
  const session = await Session.connect(source);
  try {
    const replication = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
    for (const keyspace of new Set(Object.keys(rows).map((name) => name.split('.')[0])))
      await session.run(
        `CREATE KEYSPACE IF NOT EXISTS ${prefix}${keyspace} WITH replication = ${replication}`,
        [],
        DDL,
      );
    for (const [name, own] of Object.entries(rows)) {
      await session.run(`CREATE TABLE IF NOT EXISTS ${prefix}${name} (${tablesOf(layout)[name]})`, [], DDL);
      for (const { $at = '2025-07-01', ...row } of own) {
        const cql = `INSERT INTO ${prefix}${name} JSON ? DEFAULT UNSET USING TIMESTAMP ${Date.parse($at as string) * 1000}`;
        await session.run(cql, [JSON.stringify(row)], { prepare: false });
      }
    }
  } finally {
    await session.close();
  }
  return source;
}
