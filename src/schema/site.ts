import { Int } from 'type-graphql';
import { DateTime } from './date-time.ts';
import { Column, Optional, Plain, Required } from './decorators.ts';

@Plain('What the home page, the contact page, robots.txt and the sitemap say, as read without a browser.')
export class Site {
  @Column('site_url') @Optional(() => String, 'The page that was read, after redirects.') url!: string | null;
  @Column('title') @Optional(() => String) title!: string | null;
  @Column('description') @Optional(() => String) description!: string | null;
  @Column('canonical_url') @Optional(() => String) canonicalUrl!: string | null;
  @Column('favicon_url') @Optional(() => String) faviconUrl!: string | null;
  @Column('languages') @Required(() => [String], 'ISO 639-1 codes.') languages!: string[];
  @Column('main_language') @Optional(() => String) mainLanguage!: string | null;
  @Column('content_keywords') @Optional(() => String) keywords!: string | null;
  @Column('emails') @Required(() => [String]) emails!: string[];
  @Column('phone_numbers') @Required(() => [String], 'E.164.') phones!: string[];
  @Column('phone') @Optional(() => String, 'E.164.') mainPhone!: string | null;
  @Column('sms_numbers') @Required(() => [String], 'E.164.') smsNumbers!: string[];
  @Column('addresses') @Required(() => [String]) addresses!: string[];
  @Column('contact_page_url')
  @Optional(() => String, 'The contact or imprint page that was read too.')
  contactPageUrl!: string | null;
  @Column('contact_page_problem')
  @Optional(() => String, 'Why it could not be read this time. What it gave before is kept.')
  contactPageProblem!: string | null;
  @Column('linkedin_url') @Optional(() => String) linkedinUrl!: string | null;
  @Column('social_media_profiles') @Required(() => [String]) socialProfiles!: string[];
  @Column('has_about_page') @Optional(() => Boolean) hasAboutPage!: boolean | null;
  @Column('has_services_page') @Optional(() => Boolean) hasServicesPage!: boolean | null;
  @Column('has_cart_or_product') @Optional(() => Boolean) hasCartOrProduct!: boolean | null;
  @Column('more_than_5_internal_links') @Optional(() => Boolean) hasMoreThanFiveInternalLinks!:
    boolean | null;
  @Column('contains_gtm_or_ga')
  @Optional(() => Boolean, 'Google Tag Manager or Google Analytics is installed. It may not be firing.')
  hasGoogleTag!: boolean | null;
  @Column('ecommerce_platforms') @Required(() => [String]) ecommercePlatforms!: string[];
  @Column('schema_markup_detected') @Optional(() => Boolean) hasSchemaMarkup!: boolean | null;
  @Column('schema_types') @Required(() => [String]) schemaTypes!: string[];
  @Column('rss_feed_detected') @Optional(() => Boolean) hasFeed!: boolean | null;
  @Column('newsletter_signup_detected') @Optional(() => Boolean) hasNewsletterSignup!: boolean | null;
  @Column('cookie_compliance')
  @Optional(() => Boolean, 'Its markup was seen. This is no legal verdict.')
  hasConsentBanner!: boolean | null;
  @Column('h1_count') @Optional(() => Int) h1Count!: number | null;
  @Column('h2_count') @Optional(() => Int) h2Count!: number | null;
  @Column('h3_count') @Optional(() => Int) h3Count!: number | null;
  @Column('meta_tag_count') @Optional(() => Int) metaTagCount!: number | null;
  @Column('aria_landmark_count') @Optional(() => Int) ariaLandmarkCount!: number | null;
  @Column('third_party_scripts') @Optional(() => Int) thirdPartyScriptCount!: number | null;
  @Column('external_resource_count') @Optional(() => Int) externalResourceCount!: number | null;
  @Column('page_weight_bytes') @Optional(() => Int, 'Of the document alone.') htmlBytes!: number | null;
  @Column('server_type') @Optional(() => String) serverType!: string | null;
  @Column('server_version') @Optional(() => String) serverVersion!: string | null;
  @Column('x_powered_by') @Optional(() => String) poweredBy!: string | null;
  @Column('cache_control_headers') @Optional(() => String) cacheControl!: string | null;
  @Column('compression_enabled') @Optional(() => Boolean) isCompressed!: boolean | null;
  @Column('cdn_detected') @Optional(() => Boolean) usesCdn!: boolean | null;
  @Column('hsts_enabled') @Optional(() => Boolean) hasHsts!: boolean | null;
  @Column('security_headers_detected') @Required(() => [String]) securityHeaders!: string[];
  @Column('security_headers_score') @Optional(() => Int, 'From 0 to 5.') securityHeadersScore!: number | null;
  @Column('insecure_cookie_count') @Optional(() => Int) insecureCookieCount!: number | null;
  @Column('wordpress_version') @Optional(() => String) wordpressVersion!: string | null;
  @Column('wordpress_asset_version') @Optional(() => String) wordpressAssetVersion!: string | null;
  @Column('wpjson_size_bytes')
  @Optional(() => Int, "The size of the REST API's list of pages.")
  wordpressApiBytes!: number | null;
  @Column('wpjson_contains_cart') @Optional(() => Boolean) wordpressApiMentionsCart!: boolean | null;
  @Column('robots_txt_exists') @Optional(() => Boolean) hasRobotsTxt!: boolean | null;
  @Column('robots_txt_content') @Optional(() => String) robotsTxt!: string | null;
  @Column('sitemap_page_count')
  @Optional(() => Int, '0 when the site has no sitemap; null when one could not be read.')
  sitemapPageCount!: number | null;
  @Column('sitemap_problem') @Optional(() => String, 'Why it could not be read.') sitemapProblem!:
    string | null;
  @Column('sitemap_robots_conflict')
  @Optional(() => Boolean, 'The sitemap lists a page that robots.txt disallows.')
  sitemapConflictsWithRobots!: boolean | null;
  @Column('last_enriched') @Required(() => DateTime) foundAt!: Date;
}

@Plain('The country that a site serves, which need not be where it is hosted.')
export class Market {
  @Column('market_country')
  @Optional(() => String, 'ISO 3166-1 alpha-2. Null when the signs are weak or disagree.')
  countryCode!: string | null;
  @Column('market_evidence')
  @Required(() => [String], 'The signs for that country or, without one, all that were seen.')
  evidence!: string[];
}
