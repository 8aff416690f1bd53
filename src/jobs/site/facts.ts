import { marketOf } from '../../analysis/market.ts';
import { readHeaders } from '../../analysis/response-headers.ts';
import { MAX_URL_LENGTH, tidy } from '../../analysis/tidy.ts';
import type { Facts } from '../../core/finding.ts';
import { CONTACT_PAGE_KINDS, type ContactPage, mergeContacts } from '../../model/contacts.ts';
import { ScanFailure } from '../../model/outcome.ts';
import type { Survey } from './survey.ts';

const MAX_ROBOTS_LENGTH = 16_384;
const MAX_PROBLEM_LENGTH = 500;
const PRODUCT_TYPES = ['Product', 'ProductGroup', 'OnlineStore'];

/** A page that could not be read keeps what it gave last time. */
function contactPagesOf({ contactPages, unreadContactPages }: Survey, earlier: ContactPage[]): ContactPage[] {
  const kept = earlier.filter(({ kind }) => unreadContactPages.some((unread) => unread.kind === kind));
  return CONTACT_PAGE_KINDS.flatMap((kind) =>
    [...contactPages, ...kept].filter((page) => page.kind === kind),
  );
}

/** `earlier` are the contact pages of the last look. */
export function siteFacts(survey: Survey, earlier: ContactPage[] = []): Facts<'site'> {
  const { page, home, robots, sitemapPages, wpPages } = survey;
  const headers = readHeaders(page);
  const contactPages = contactPagesOf(survey, earlier);
  const contacts = mergeContacts([home, ...contactPages].map((source) => source.contacts));
  const linkedIn = contacts.profiles.filter((url) => url.startsWith('https://www.linkedin.com/'));
  // A parking page's language and addresses are the parking firm's.
  const market = marketOf(
    page.isParked ? [] : [home, ...contactPages].flatMap((source) => source.marketSigns),
  );
  return {
    site_url: page.url.slice(0, MAX_URL_LENGTH),
    title: home.title,
    description: home.description,
    canonical_url: home.canonicalUrl,
    favicon_url: home.faviconUrl,
    languages: home.languages,
    main_language: home.mainLanguage,
    content_keywords: home.keywords,
    emails: contacts.emails,
    phone: contacts.phones[0] ?? null,
    phone_numbers: contacts.phones,
    sms_numbers: contacts.sms,
    addresses: contacts.addresses,
    contact_page_url: contactPages[0]?.url ?? null,
    contact_page_problem: tidy(survey.unreadContactPages[0]?.failure.message, MAX_PROBLEM_LENGTH),
    contact_pages: contactPages,
    market_country: market.countryCode,
    market_evidence: market.evidence,
    linkedin_url: linkedIn.find((url) => url.includes('/company/')) ?? linkedIn[0] ?? null,
    social_media_profiles: contacts.profiles,
    has_about_page: survey.hasAboutPage,
    has_services_page: survey.hasServicesPage,
    has_cart_or_product:
      home.pages.shop !== undefined ||
      home.hasCartMarkup ||
      home.schemaTypes.some((type) => PRODUCT_TYPES.includes(type)),
    more_than_5_internal_links: home.internalLinks > 5,
    html_has_google_tag: home.hasGoogleTag,
    ecommerce_platforms: home.shopPlatforms,
    schema_markup_detected: home.schemaTypes.length > 0,
    schema_types: home.schemaTypes,
    rss_feed_detected: home.hasFeed,
    newsletter_signup_detected: home.hasNewsletterForm,
    cookie_compliance: home.hasConsentBanner,
    h1_count: home.counts.h1,
    h2_count: home.counts.h2,
    h3_count: home.counts.h3,
    meta_tag_count: home.counts.meta,
    aria_landmark_count: home.counts.landmarks,
    third_party_scripts: home.thirdPartyScripts,
    external_resource_count: home.externalResources,
    page_weight_bytes: page.body.length,
    server_type: headers.serverType,
    server_version: headers.serverVersion,
    x_powered_by: headers.poweredBy,
    cache_control_headers: headers.cacheControl,
    compression_enabled: headers.isCompressed,
    cdn_detected: headers.usesCdn,
    hsts_enabled: headers.hasHsts,
    security_headers_detected: headers.securityHeaders,
    security_headers_score: headers.securityHeaders.length,
    insecure_cookie_count: headers.insecureCookies,
    wordpress_version: home.wordPress?.version ?? null,
    wordpress_asset_version: home.wordPress?.assetVersion ?? null,
    wpjson_size_bytes: wpPages?.bytes ?? null,
    wpjson_contains_cart: wpPages?.mentionCart ?? null,
    sitemap_page_count: sitemapPages instanceof ScanFailure ? null : sitemapPages,
    sitemap_problem:
      sitemapPages instanceof ScanFailure ? tidy(sitemapPages.message, MAX_PROBLEM_LENGTH) : null,
    sitemap_robots_conflict: survey.hasSitemapConflict,
    robots_txt_exists: robots.exists,
    robots_txt_content: robots.file?.text.slice(0, MAX_ROBOTS_LENGTH).toWellFormed() ?? null,
  };
}
