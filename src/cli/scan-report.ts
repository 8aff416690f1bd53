import { auditSections, crawlLines } from './audit-report.ts';
import type { ScanReportQuery } from './generated/operations.ts';
import { printable, table } from './output.ts';
import { type Line, section } from './report-section.ts';

type Report = NonNullable<ScanReportQuery['scan']>;
type Domain = Report['domain'];

function availabilityLines(found: NonNullable<Domain['availability']>): Line[] {
  return [
    ['Status', found.status + (found.isParked ? ', parked' : '')],
    ['Reason', found.reason],
    ['Ends at', found.finalUrl],
    ['Redirects to', found.redirectsTo],
    ...found.warnings.map((warning): Line => ['Warning', warning]),
    ...found.variations.map(({ url, statusCode, reason, redirectCount }): Line => {
      const redirects = redirectCount
        ? ` after ${redirectCount} redirect${redirectCount > 1 ? 's' : ''}`
        : '';
      return [url, reason ?? `${statusCode}${redirects}`];
    }),
  ];
}

function dnsLines({ nameExists, records, acceptsMail }: NonNullable<Domain['dns']>): Line[] {
  if (!nameExists) return [['Name', 'does not exist']];
  return [...records.map(({ type, value }): Line => [type, value]), ['Takes mail', acceptsMail]];
}

function certificateLines(found: NonNullable<Domain['certificate']>): Line[] {
  return [
    ['Issuer', found.issuer],
    ['Names', found.names.join(', ')],
    ['Expires', found.expiresAt],
    ['Protocol', found.protocol],
    ['Problems', found.problems],
  ];
}

function siteLines(site: NonNullable<Domain['site']>): Line[] {
  return [
    ['Title', site.title],
    ['Description', site.description],
    ['Languages', site.languages],
    ['Emails', site.emails],
    ['Phones', site.phones],
    ['Addresses', site.addresses],
    ['Social', site.socialProfiles],
    ['About page', site.hasAboutPage],
    ['Services page', site.hasServicesPage],
    ['Cart or products', site.hasCartOrProduct],
    ['Google tag', site.hasGoogleTag],
    ['Server', site.serverType && `${site.serverType} ${site.serverVersion ?? ''}`],
    ['WordPress', site.wordpressVersion],
    ['robots.txt', site.hasRobotsTxt],
    ['Sitemap pages', site.sitemapPageCount ?? site.sitemapProblem],
  ];
}

function registrationLines(found: NonNullable<Domain['registration']>): Line[] {
  return [
    ['Registered', found.isRegistered],
    ['Registrar', found.registrar],
    ['Since', found.registeredAt],
    [
      'Expires',
      found.expiresAt && found.expiresAt + (found.hasExpiryConflict ? ' (the registrar says otherwise)' : ''),
    ],
  ];
}

function hostingLines(found: NonNullable<Domain['hosting']>): Line[] {
  return [
    ['Address', found.ipAddress ?? 'none'],
    ['Country', found.countryCode],
    ['City', found.city],
    ['Network', found.asNumber && `AS${found.asNumber} ${found.asName ?? ''}`],
  ];
}

function profileLines({ classification, market, technologies, emailValidations }: Domain): Line[] {
  return [
    ['Type', classification?.siteType],
    ['Category', classification?.category],
    ['Market', market?.countryCode],
    ['Technologies', technologies?.map(({ name, version }) => `${name} ${version ?? ''}`)],
    ['Mailboxes', emailValidations?.map(({ email, verdict }) => `${email}: ${verdict}`)],
  ];
}

function reconLines({ findings }: NonNullable<Domain['recon']>): Line[] {
  return findings.length > 0 ? findings.map(({ severity, title }) => [severity, title]) : [['Findings', []]];
}

function domainSections(domain: Domain, requestedAt: string): (string | null)[] {
  const { name, unicodeName, availability, dns, certificate, site } = domain;
  const { registration, hosting, recon, crawl } = domain;
  return [
    printable(unicodeName === name ? name : `${unicodeName} (${name})`),
    availability &&
      section('Availability', availability.foundAt, requestedAt, availabilityLines(availability)),
    dns && section('DNS', dns.foundAt, requestedAt, dnsLines(dns)),
    certificate && section('Certificate', certificate.foundAt, requestedAt, certificateLines(certificate)),
    site && section('Site', site.foundAt, requestedAt, siteLines(site)),
    registration && section('Registration', null, requestedAt, registrationLines(registration)),
    hosting && section('Hosting', hosting.foundAt, requestedAt, hostingLines(hosting)),
    section('Profile', null, requestedAt, profileLines(domain)),
    recon && section('Recon', recon.foundAt, requestedAt, reconLines(recon)),
    crawl && section('Crawl', crawl.crawledAt, requestedAt, crawlLines(crawl)),
    ...auditSections(domain, requestedAt),
  ];
}

export function formatReport({ domain, page, steps, requestedAt }: Report): string {
  const outcomes = steps.map(({ scanner, outcome, reason }) => [scanner, outcome ?? '', reason ?? '']);
  const sections = page
    ? [printable(page.url), ...auditSections(page, requestedAt)]
    : domainSections(domain, requestedAt);
  return [...sections, `Scanners\n${table(outcomes, '  ')}`].filter(Boolean).join('\n\n');
}
