export const TAG_STATES = ['FIRING', 'CONSENT_GATED', 'DECLARED'] as const;
export type TagState = (typeof TAG_STATES)[number];

export const TAG_PROBLEM_CODES = [
  'MISSING_ON_PAGE',
  'DUPLICATE_PAGE_VIEW',
  'NOT_FIRING',
  'UNEXPECTED_ID',
  'OBSOLETE',
  'FIRES_BEFORE_CONSENT',
  'FIRES_AFTER_REJECT',
] as const;
export type TagProblemCode = (typeof TAG_PROBLEM_CODES)[number];

/** What a tag did while consent stood one way, from the most to the least. */
export const TAG_ACTIVITIES = ['HITS', 'COOKIELESS_HITS', 'SILENT', 'ABSENT'] as const;
export type TagActivity = (typeof TAG_ACTIVITIES)[number];

export const CONSENT_PHASES = ['untouched', 'accepted', 'rejected'] as const;
export type ConsentPhase = (typeof CONSENT_PHASES)[number];

/** Google's Consent Mode as one hit states it: true is granted, and null is unset. */
export interface ConsentSignals {
  adStorage: boolean | null;
  analyticsStorage: boolean | null;
  adUserData: boolean | null;
  adPersonalization: boolean | null;
}

export interface TagIdentity {
  vendor: string;
  tagId: string | null;
}

/** Null for a phase that was not seen. */
export type ConsentMatrix = Record<ConsentPhase, TagActivity | null>;

export interface Tag extends TagIdentity, ConsentMatrix {
  state: TagState;
  usesConsentMode: boolean;
  /** Where it was first seen. */
  url: string;
  pageCount: number;
}

export interface TagProblem {
  code: TagProblemCode;
  vendor: string | null;
  tagId: string | null;
  url: string | null;
  message: string;
}

/** One tag on one page. */
export interface PageTag extends TagIdentity, ConsentMatrix {
  usesConsentMode: boolean;
  /** The most page views that one load of the page sent. */
  pageViews: number;
}

export interface TagVerdicts {
  tags: Tag[];
  problems: TagProblem[];
  /** The audit's own page. */
  url: string;
  /** Why that page may have more than was seen. */
  doubt: string | null;
}

export interface PageTags {
  url: string;
  /** Why its tags are not known. */
  failure: string | null;
  /** Why a tag that was not seen here may still be here. */
  doubt: string | null;
  banner: string | null;
  tags: PageTag[];
}

export const TAG_REQUEST_KINDS = ['script', 'hit', 'side'] as const;
export type TagRequestKind = (typeof TAG_REQUEST_KINDS)[number];

/** One line of the network log. */
export interface LoggedTagRequest extends TagIdentity {
  phase: ConsentPhase;
  kind: TagRequestKind;
  method: string;
  url: string;
  events: string[];
  consent: ConsentSignals | null;
  embeddedBy: string | null;
  answeredLocally: boolean;
}

export function tagLabel({ vendor, tagId }: { vendor: string | null; tagId: string | null }): string {
  return [vendor, tagId].filter(Boolean).join(' ');
}

/** Whether a tag that was not seen on the page is really not there. */
export function isClear({ failure, doubt }: PageTags): boolean {
  return failure === null && doubt === null;
}
