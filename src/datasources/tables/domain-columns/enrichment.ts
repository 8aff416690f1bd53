import { bigint, float, int, listOf, mapOf, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

export const whoisColumns = ownedBy('whois', { registrar: text, registered: timestamp });

export const geoColumns = ownedBy('geo', {
  // AS numbers are unsigned 32-bit, which an int cannot hold.
  as_number: bigint,
  as_name: text,
  isp: text,
  org: text,
  city: text,
  region: text,
  region_name: text,
  postal_code: text,
  country: text,
  country_code: text,
  continent: text,
  continent_code: text,
  time_zone: text,
  lat: float,
  lon: float,
});

export const classifyColumns = ownedBy('classify', {
  site_type: text,
  site_category: text,
  site_type_tags: listOf(text),
});

export const reconColumns = ownedBy('recon', {
  allowed_http_methods: text,
  waf_name: text,
  passive_subdomain_count: int,
  open_ports: text,
  directory_scan: text,
});

export const webPageTestColumns = ownedBy('webpagetest', {
  wpt_load_time_ms: int,
  wpt_ttfb_ms: int,
  wpt_speed_index: float,
});

export const auditSummaryColumns = {
  ...ownedBy('screenshot', { desktop_screenshot_path: text, mobile_screenshot_path: text }),
  ...ownedBy('carbon', { carbon_bytes: bigint, carbon_co2: float }),
  ...ownedBy('tags', { found_analytics: mapOf(text) }),
};
