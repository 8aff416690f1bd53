import { Float, InputType, Int, registerEnumType } from 'type-graphql';
import { SITE_TYPES, type SiteType } from '../model/classification.ts';
import type * as model from '../model/filter.ts';
import type { CertificateProblem, SiteStatus } from '../model/findings.ts';
import { FIELD_NAMES, type FieldName } from '../model/search-fields.ts';
import type { TagState } from '../model/tags.ts';
import { SiteStatusEnum } from './availability.ts';
import { CertificateProblemEnum } from './certificate.ts';
import { DateTime } from './date-time.ts';
import { enumOf, Optional, Required } from './decorators.ts';
import { TagState as TagStateEnum } from './tags.ts';

/** An enum of a filter's fields: `IS_PARKED` stands for `isParked`. */
export function enumOfFields(name: string, fields: readonly string[]): Record<string, string> {
  const members = Object.fromEntries(
    fields.map((field) => [field.replace(/[A-Z]/g, '_$&').toUpperCase(), field]),
  );
  registerEnumType(members, { name });
  return members;
}

export const SearchFieldEnum = enumOfFields('SearchField', FIELD_NAMES);
const SiteTypeEnum = enumOf(
  'KnownSiteType',
  SITE_TYPES.filter((type) => type !== 'UNKNOWN'),
  'For the rest, ask for `unknown: [SITE_TYPE]`.',
);

@InputType()
export class IntRange {
  @Optional(() => Int) gte?: number | null;
  @Optional(() => Int) lte?: number | null;
}

@InputType()
export class DateRange {
  @Optional(() => DateTime) gte?: Date | null;
  @Optional(() => DateTime) lte?: Date | null;
}

@InputType({ description: 'Unknown for a site that has the technology but does not show its version.' })
export class VersionFilter implements model.VersionFilter {
  @Required(() => String) name!: string;
  @Optional(() => String, '`6` is also 6.8.1, but not 60.') is?: string | null;
  @Optional(() => String) atLeast?: string | null;
  @Optional(() => String) below?: string | null;
}

@InputType({ description: 'Without `state`, a tag in any state: one that waits for consent is there.' })
export class TagFilter implements model.TagFilter {
  @Required(() => String, 'Such as `ga4` or `gtm`.') vendor!: string;
  @Optional(() => [TagStateEnum]) state?: TagState[] | null;
}

@InputType({
  description:
    'Fields of one filter are joined by AND, and a list means any of its values. Logic is three-valued: a condition on a value that we do not know is neither true nor false, so `not` does not turn it into a match.',
})
export class DomainFilter implements model.DomainFilter {
  @Optional(() => [DomainFilter]) and?: model.DomainFilter[] | null;
  @Optional(() => [DomainFilter]) or?: model.DomainFilter[] | null;
  @Optional(() => DomainFilter) not?: model.DomainFilter | null;
  @Optional(() => [SearchFieldEnum], 'Any of these is not known.') unknown?: FieldName[] | null;
  @Optional(() => DomainFilter, 'That filter is neither true nor false, for lack of a value.')
  undecided?: model.DomainFilter | null;
  @Optional(() => String) namePrefix?: string | null;
  @Optional(() => [String], 'Whole public suffixes: `uk` does not match `co.uk`.') tld?: string[] | null;
  @Optional(() => Boolean) trackedByMe?: boolean | null;
  @Optional(() => [String], 'Unknown for a name that a user brought, unless you track it or are an admin.')
  source?: string[] | null;
  @Optional(() => DateRange, 'Known where `source` is.') firstSeenAt?: DateRange | null;
  @Optional(() => DateRange, 'When `probe` last told whether the site is up.')
  lastCheckedAt?: DateRange | null;
  @Optional(() => [SiteStatusEnum]) status?: SiteStatus[] | null;
  @Optional(() => Boolean) isParked?: boolean | null;
  @Optional(() => Boolean) redirectsElsewhere?: boolean | null;
  @Optional(() => Boolean, 'Up, not parked, and not redirecting to another domain.') isLive?: boolean | null;
  @Optional(() => [String], 'Any of these, in any letter case.') technology?: string[] | null;
  @Optional(() => [String], 'Such as `CMS` or `Ecommerce`.') technologyCategory?: string[] | null;
  @Optional(() => VersionFilter) technologyVersion?: model.VersionFilter | null;
  @Optional(() => [SiteTypeEnum]) siteType?: SiteType[] | null;
  @Optional(() => [String]) siteCategory?: string[] | null;
  @Optional(() => Boolean, 'The page shows a shop; a shop plugin alone does not count.') hasCartOrProduct?:
    boolean | null;
  @Optional(() => [String], 'Two-letter codes. Behind a CDN this says little: see `marketCountry`.')
  hostingCountry?: string[] | null;
  @Optional(() => [String], 'Two-letter codes.') marketCountry?: string[] | null;
  @Optional(() => [Float]) asNumber?: number[] | null;
  @Optional(() => [String], 'Any language that the site is offered in, such as `de`.') language?:
    string[] | null;
  @Optional(() => Boolean) hasEmail?: boolean | null;
  @Optional(() => Boolean) hasPhone?: boolean | null;
  @Optional(() => Boolean) acceptsMail?: boolean | null;
  @Optional(() => Boolean) isRegistered?: boolean | null;
  @Optional(() => [String], 'Whole names, in any letter case.') registrar?: string[] | null;
  @Optional(() => DateRange) registeredAt?: DateRange | null;
  @Optional(() => DateRange) registrationExpiresAt?: DateRange | null;
  @Optional(() => DateRange) certificateExpiresAt?: DateRange | null;
  @Optional(() => [CertificateProblemEnum]) certificateProblem?: CertificateProblem[] | null;
  @Optional(() => IntRange) mobilePerformanceScore?: IntRange | null;
  @Optional(() => IntRange) mobileAccessibilityScore?: IntRange | null;
  @Optional(() => IntRange) mobileBestPracticesScore?: IntRange | null;
  @Optional(() => IntRange) mobileSeoScore?: IntRange | null;
  @Optional(() => IntRange) desktopPerformanceScore?: IntRange | null;
  @Optional(() => IntRange) desktopAccessibilityScore?: IntRange | null;
  @Optional(() => IntRange) desktopBestPracticesScore?: IntRange | null;
  @Optional(() => IntRange) desktopSeoScore?: IntRange | null;
  @Optional(() => [String], 'From `A+` to `F`.') carbonRating?: string[] | null;
  @Optional(() => TagFilter) tag?: model.TagFilter | null;
}
