import { firstDistinct, webUrl } from '../../../analysis/tidy.ts';
import { domainsProcessed } from '../../../datasources/tables/domains-processed.ts';
import { isEmpty, known, type Section } from '../cargo.ts';
import { isObject, type OldRow } from '../old-row.ts';
import { sameColumns, withoutDefaults } from './columns.ts';

// prettier-ignore
const SAME = [
  'title', 'description', 'main_language', 'content_keywords', 'emails', 'phone_numbers', 'sms_numbers', 'addresses',
  'social_media_profiles', 'has_about_page', 'has_services_page', 'has_cart_or_product', 'more_than_5_internal_links',
  'ecommerce_platforms', 'schema_markup_detected', 'schema_types', 'rss_feed_detected', 'newsletter_signup_detected',
  'cookie_compliance', 'h1_count', 'h2_count', 'h3_count', 'meta_tag_count', 'aria_landmark_count',
  'third_party_scripts', 'external_resource_count', 'page_weight_bytes', 'server_type', 'server_version',
  'x_powered_by', 'cache_control_headers', 'compression_enabled', 'cdn_detected', 'hsts_enabled',
  'security_headers_detected', 'security_headers_score', 'insecure_cookie_count', 'wordpress_version',
  'wordpress_asset_version', 'wpjson_size_bytes', 'wpjson_contains_cart', 'sitemap_page_count',
  'sitemap_robots_conflict', 'robots_txt_exists', 'contains_gtm_or_ga',
];
const LINKS = ['canonical_url', 'favicon_url', 'linkedin_url'];
const MAX_ROBOTS_TEXT = 64 * 1024;

/** Likeliest first. */
function readLanguages(row: OldRow): string[] {
  const value = row.json('languages');
  const codes = isObject(value)
    ? Object.keys(value).sort((a, b) => Number(value[b]) - Number(value[a]))
    : value === null
      ? []
      : row.list('languages');
  // This also drops the keys of a failure, such as `error` and `status`.
  return firstDistinct(
    codes.map((code) => /^([a-z]{2,3})(?:[-_]\w+)?$/i.exec(code)?.[1]?.toLowerCase()),
    Infinity,
  );
}

function readLink(row: OldRow, column: string, base: string): string | null {
  const text = row.text(column);
  return text && (webUrl(text, base)?.href ?? row.refuse(column, 'an http or https URL'));
}

export function readSite(row: OldRow, home: string): Section | null {
  const { contains_gtm_or_ga, ...same } = withoutDefaults(row, sameColumns(row, domainsProcessed, SAME));
  const languages = readLanguages(row);
  const phones = firstDistinct([...row.list('phone'), ...((same.phone_numbers as string[]) ?? [])], Infinity);
  const found = known({
    main_language: languages[0],
    ...same,
    ...Object.fromEntries(LINKS.map((column) => [column, readLink(row, column, home)])),
    languages,
    phone: phones[0],
    phone_numbers: phones,
    robots_txt_content: row.raw('robots_txt_content').slice(0, MAX_ROBOTS_TEXT) || null,
    html_has_google_tag: contains_gtm_or_ga as true | undefined,
  });
  // Each tool run moved `last_enriched` on, and each repair of a key the cells' own times.
  const times = [row.writtenAt(...Object.keys(found)), row.date('last_enriched') ?? Infinity];
  if (isEmpty(found)) return null;
  // With this set, searches take a missing address or number as not known.
  const facts = { ...found, contact_page_problem: 'The original Blue Frog read only the home page.' };
  return { owner: 'site', at: new Date(Math.min(...times.map(Number))), facts };
}
