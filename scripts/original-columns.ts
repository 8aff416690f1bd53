// Where each column of the original Blue Frog lives now: for docs/original.md, and for the test that holds us to it.
import { type GraphQLSchema, isObjectType } from 'graphql';
import { TABLES } from '../src/datasources/tables/index.ts';
import type { Table } from '../src/datasources/tables/table.ts';
import type { ColumnSource } from '../src/schema/decorators.ts';

export interface OriginalColumn {
  table: Table;
  column: string;
  owner: string | null;
  /** As `Type.field`. */
  field: string | null;
  /** Why it has no field. */
  whyNoField: string | null;
  /** Why a demo leaves it empty. */
  whyEmpty: string | null;
}

const LIGHTHOUSE = `lighthouse_version lighthouse_url lighthouse_fetch_time ${`performance_score accessibility_score
  best_practices_score seo_score first_contentful_paint largest_contentful_paint interactive speed_index
  total_blocking_time cumulative_layout_shift timing_total performance_suggestions accessibility_suggestions
  seo_suggestions`.replace(/\w+/g, 'desktop_$& mobile_$&')}`;

/**
 * The saved and the optional columns, without keys. `column:Type.field` names a field; otherwise it is the one that
 * declares the column as its source. An optional column that the original only describes has our name for it.
 */
const COLUMNS: Record<string, string> = {
  domains: `status:Availability.status created_at:Discovery.firstSeenAt last_attempted:Check.checkedAt
    variation_success_json:Variation.success first_certstream_seen:Discovery.certificateSeenAt
    source:Discovery.source notes`,
  domain_variations: `success:Variation.success status_code:Variation.statusCode final_url:Variation.finalUrl
    redirect_count:Variation.redirectCount response_headers ip_address:Variation.ipAddress
    screenshot_path:Screenshot.image`,
  certstream_domains: 'first_seen:Discovery.certificateSeenAt cert_seen_at',
  domains_processed: `registrar status:Availability.status as_name isp org city region region_name country country_code
    continent continent_code postal_code phone time_zone ssl_issuer ssl_org x_powered_by wordpress_version
    wordpress_asset_version site_type site_category title description linkedin_url server_type server_version
    favicon_url robots_txt_content canonical_url http_version cache_control_headers main_language content_keywords
    open_ports:Recon.openPorts allowed_http_methods:Recon.allowedMethods waf_name:Recon.waf
    directory_scan:Recon.reachablePaths certificate_info languages tech_detect:Domain.technologies site_type_tags
    emails phone_numbers sms_numbers addresses schema_types security_headers_detected social_media_profiles
    ecommerce_platforms raw_subdomains:Discovery.subdomains subdomains:Discovery.subdomains registered updated
    last_enriched lat lon as_number refresh_hours:Domain.refreshHours sitemap_page_count wpjson_size_bytes h1_count
    h2_count h3_count security_headers_score third_party_scripts color_contrast_issues aria_landmark_count
    form_accessibility_issues page_weight_bytes meta_tag_count insecure_cookie_count external_resource_count
    passive_subdomain_count:Recon.subdomainCount user_managed:Domain.userManaged has_about_page has_services_page
    has_cart_or_product more_than_5_internal_links contains_gtm_or_ga wpjson_contains_cart robots_txt_exists
    schema_markup_detected hsts_enabled cookie_compliance rss_feed_detected newsletter_signup_detected cdn_detected
    compression_enabled sitemap_robots_conflict ${LIGHTHOUSE} wpt_load_time_ms wpt_ttfb_ms wpt_speed_index
    desktop_screenshot_path mobile_screenshot_path carbon_co2 dns_records tag_verdicts`,
  domain_page_metrics: `${LIGHTHOUSE} status_code:CrawledPage.statusCode page_load_time_ms:CrawledPage.loadTimeMs
    broken_links_count:CrawledPage.brokenLinkCount internal_links_count:CrawledPage.internalLinkCount
    external_links_count:CrawledPage.externalLinkCount page_images_count:CrawledPage.imageCount
    missing_alt_text_images_count:CrawledPage.imagesWithoutAltCount video_embeds_count:CrawledPage.videoCount
    iframe_embeds_count:CrawledPage.iframeCount duplicate_meta_titles:CrawledPage.hasDuplicateTitle
    duplicate_meta_descriptions:CrawledPage.hasDuplicateDescription redirect_chain:CrawledPage.redirectChain
    emails:CrawledPage.emails phone_numbers:CrawledPage.phones sms_numbers:CrawledPage.smsNumbers
    addresses:CrawledPage.addresses wpt_load_time_ms wpt_ttfb_ms wpt_speed_index screenshot_path:Screenshot.image
    heatmap_path desktop_request_breakdown mobile_request_breakdown desktop_pwa_score mobile_pwa_score`,
  analytics_tag_health: `working_variants:Variation.success scanned_urls:TagHealth.scannedUrls
    found_analytics:TagHealth.tags page_results:TagHealth.pages variant_results:Availability.variations
    compliance_status:TagHealth.problems screenshot_paths:TagHealth.bannerScreenshot network_log:TagHealth.networkLog`,
  carbon_audits: `bytes:CarbonAudit.transferBytes co2:CarbonAudit.co2Grams first_byte_time:CarbonAudit.firstByteMs
    waterfall:CarbonAudit.waterfall`,
  misc_tool_results: 'data:ToolResult.data numeric_data:ToolResult.numbers',
  businesses: `website:Business.website phone:Business.phone reviews_average:Business.reviewsAverage
    query:Business.query latitude:Business.latitude longitude:Business.longitude rating_count:Business.ratingCount
    opening_hours:Business.openingHours categories:Business.categories`,
  dns_records: 'ttl:DnsHistoryEntry.ttl record_class',
  user_profiles: `first_name:Profile.firstName last_name:Profile.lastName email:Profile.email phone:Profile.phone
    payment_preference:Profile.paymentPreference domains:Profile.domains tests:Profile.tests timezone:Profile.timezone
    avatar_url:Profile.avatarUrl settings:Profile.settings`,
  billing_info: `name:Billing.name address:Billing.address city:Billing.city state:Billing.state
    postal_code:Billing.postalCode country:Billing.country plan:Billing.plan vat_id:Billing.vatId
    payment_provider:Billing.paymentProvider last_payment_date:Billing.lastPaymentDate`,
  user_domain_prefs: `refresh_hours:TrackedDomain.refreshHours
    threshold_score_to_notify:TrackedDomain.thresholdScoreToNotify last_notification:TrackedDomain.lastNotification`,
};

const UNWRITTEN: [string, string][] = [
  ['domains.notes', "Left to other tools: a domain's row is shared by all users."],
  ['domain_variations.screenshot_path', 'A screenshot is of the page that the variations lead to.'],
  ['domain_page_metrics.heatmap_path', "The original's heatmap was only a screenshot."],
  ['domain_page_metrics.desktop_pwa_score', 'Lighthouse has dropped its PWA category.'],
  ['domain_page_metrics.mobile_pwa_score', 'Lighthouse has dropped its PWA category.'],
];

const NO_FIELD = new Map([
  ...UNWRITTEN,
  ['domain_variations.response_headers', 'Only in the table; `Site` has what the headers tell.'],
  ['certstream_domains.cert_seen_at', 'Only in the table; it moves once a day at most.'],
  ['dns_records.record_class', 'Always `IN`.'],
]);

const EMPTY = new Map([
  ...UNWRITTEN,
  ['user_profiles.domains', 'Read from `tracked_domains` instead.'],
  ['user_profiles.tests', "Read from the user's scans instead."],
  ['domains_processed.open_ports', 'Only after a proof of ownership.'],
  ['domains_processed.directory_scan', 'Only after a proof of ownership.'],
  ['billing_info.plan', 'Only with plans.'],
  ['billing_info.payment_provider', 'Only with a subscription.'],
  ['billing_info.last_payment_date', 'Only with a subscription.'],
  ['user_domain_prefs.last_notification', 'Only after an alert.'],
]);

/** From a column to the first field that reads it. */
function declaredFields(schema: GraphQLSchema): Map<string, string> {
  const fields = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .flatMap((type) =>
      Object.values(type.getFields()).flatMap(({ name, extensions }) => {
        const column = (extensions.source as ColumnSource | undefined)?.column;
        if (column === undefined) return [];
        return ['desktop', 'mobile'].map(
          (device) => [column.replace('DEVICE', device), `${type.name}.${name}`] as const,
        );
      }),
    );
  return new Map(fields.reverse());
}

function exists(schema: GraphQLSchema, path: string): boolean {
  const [typeName = '', field = ''] = path.split('.');
  const type = schema.getType(typeName);
  return isObjectType(type) && field in type.getFields();
}

/** An owner or a field that does not exist comes out as null. */
export function originalColumns(schema: GraphQLSchema): OriginalColumn[] {
  const declared = declaredFields(schema);
  return Object.entries(COLUMNS).flatMap(([name, entries]) => {
    const table = TABLES.find((candidate) => candidate.name === name);
    if (table === undefined) throw new Error(`The original's table ${name} is not declared`);
    return entries.split(/\s+/).map((entry) => {
      const [column = '', field = declared.get(column)] = entry.split(':');
      return {
        table,
        column,
        owner: table.columns[column]?.owner ?? null,
        field: field !== undefined && exists(schema, field) ? field : null,
        whyNoField: NO_FIELD.get(`${name}.${column}`) ?? null,
        whyEmpty: EMPTY.get(`${name}.${column}`) ?? null,
      };
    });
  });
}

/** One line for each column, or for a desktop and a mobile one together. */
export function originalColumnsTable(schema: GraphQLSchema): string[][] {
  const code = (text: string | null): string => (text ? `\`${text}\`` : '');
  const rows = originalColumns(schema).map(({ table, column, owner, field, whyNoField, whyEmpty }) => [
    code(table.name),
    code(column.replace(/^(?:desktop|mobile)_/, '*_')),
    owner ?? '',
    code(field),
    whyNoField ?? whyEmpty ?? '',
  ]);
  const distinct = new Map(rows.map((row) => [row.join(), row]));
  return [['Table', 'Column', 'Owner', 'GraphQL field', 'Note'], ...distinct.values()];
}
