/** Every kind of change that a scanner may store, with its name in the timeline. */
const KINDS = {
  status: 'UP',
  parked: 'PARKED',
  'redirects-to': 'REDIRECTS_TO',
  dns: 'DNS_RECORDS',
  'dns-exists': 'DNS_EXISTS',
  'accepts-mail': 'ACCEPTS_MAIL',
  https: 'HTTPS',
  'certificate-expiry': 'CERTIFICATE_EXPIRY',
  'certificate-issuer': 'CERTIFICATE_ISSUER',
  'certificate-problems': 'CERTIFICATE_PROBLEMS',
  registered: 'REGISTERED',
  registrar: 'REGISTRAR',
  'registration-expiry': 'REGISTRATION_EXPIRY',
  'registration-status': 'REGISTRATION_STATUS',
  'registration-name-servers': 'REGISTRATION_NAME_SERVERS',
  'technology-added': 'TECHNOLOGY_ADDED',
  'technology-removed': 'TECHNOLOGY_DROPPED',
  'technology-version': 'TECHNOLOGY_VERSION',
  'tag-added': 'TAG_ADDED',
  'tag-lost': 'TAG_LOST',
  'tag-state': 'TAG_STATE',
  'tag-problem-appeared': 'TAG_PROBLEM_APPEARED',
  'tag-problem-gone': 'TAG_PROBLEM_GONE',
  'lighthouse-score': 'SCORE',
  'carbon-rating': 'CARBON_RATING',
  'broken-links': 'BROKEN_LINKS',
  'hosting-country': 'HOSTING_COUNTRY',
  'hosting-network': 'HOSTING_NETWORK',
  title: 'TITLE',
  description: 'DESCRIPTION',
  language: 'LANGUAGE',
  emails: 'EMAILS',
  phones: 'PHONES',
  market: 'MARKET',
  'google-tag': 'GOOGLE_TAG',
  'wordpress-version': 'WORDPRESS_VERSION',
  'robots-txt': 'ROBOTS_TXT',
  sitemap: 'SITEMAP',
  'site-type': 'SITE_TYPE',
  category: 'CATEGORY',
  'email-verdict': 'EMAIL_VERDICT',
  'recon-finding': 'RECON_FINDING',
  waf: 'WAF',
} as const;

export type StoredChangeKind = keyof typeof KINDS;

export const CHANGE_KINDS = ['DOWN', 'NAME_SERVERS', 'MX', ...Object.values(KINDS)] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Two stored kinds are told apart further, since people filter by them. */
export function kindOf(
  stored: StoredChangeKind,
  subject: string | null,
  newValue: string | null,
): ChangeKind {
  if (stored === 'status' && newValue === 'DOWN') return 'DOWN';
  if (stored === 'dns' && subject === 'NS') return 'NAME_SERVERS';
  if (stored === 'dns' && subject === 'MX') return 'MX';
  return KINDS[stored];
}

export interface TimelineEntry {
  id: string;
  kind: ChangeKind;
  domainName: string;
  /** Null unless it is a change to one of the viewer's pages. */
  url: string | null;
  scanner: string;
  subject: string | null;
  oldValue: string | null;
  newValue: string | null;
  since: Date | null;
  detectedAt: Date;
}
