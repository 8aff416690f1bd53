import type { Reader } from './cargo.ts';
import { readBilling, readPreference, readProfile } from './read/accounts.ts';
import { readCarbon, readPageMetrics, readToolResult } from './read/audits.ts';
import { readBusiness, readCertified, readDnsRecord, readHunted, readVariation } from './read/discovery.ts';
import { readDomain } from './read/domain-facts.ts';
import { readTagHealth } from './read/tag-health.ts';

/**
 * In the order of import. Accounts go first, since the discovery rules spare what is tracked; and of those the
 * preferences, whose intervals outrank a profile's.
 */
export const READERS: Record<string, Reader> = {
  'profiles.user_domain_prefs': readPreference,
  'profiles.user_profiles': readProfile,
  'profiles.billing_info': readBilling,
  'domain_discovery.domains': readHunted,
  'domain_discovery.certstream_domains': readCertified,
  'domain_discovery.domains_processed': readDomain,
  'domain_discovery.domain_variations': readVariation,
  'domain_discovery.domain_page_metrics': readPageMetrics,
  'domain_discovery.analytics_tag_health': readTagHealth,
  'domain_discovery.carbon_audits': readCarbon,
  'domain_discovery.misc_tool_results': readToolResult,
  'domain_discovery.dns_records': readDnsRecord,
  'domain_discovery.businesses': readBusiness,
  'maps.businesses': readBusiness,
};
