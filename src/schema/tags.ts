import { Int, ObjectType } from 'type-graphql';
import * as model from '../model/tags.ts';
import { connectionOf } from './connections.ts';
import { DateTime } from './date-time.ts';
import { Column, enumOf, Optional, Plain, Required } from './decorators.ts';
import { Download, toDownload } from './download.ts';
import { Payload } from './user-error.ts';

export const TagState = enumOf(
  'TagState',
  model.TAG_STATES,
  'DECLARED: installed, but no hit was seen. CONSENT_GATED: hits only after consent is given, cookieless ones aside.',
);
const TagProblemCode = enumOf('TagProblemCode', model.TAG_PROBLEM_CODES);
const TagActivity = enumOf(
  'TagActivity',
  model.TAG_ACTIVITIES,
  'SILENT: installed, but no hit was seen. For a container, HITS means that it loaded.',
);
const ConsentPhase = enumOf(
  'ConsentPhase',
  model.CONSENT_PHASES.map((phase) => phase.toUpperCase()),
);
const TagRequestKind = enumOf(
  'TagRequestKind',
  model.TAG_REQUEST_KINDS.map((kind) => kind.toUpperCase()),
  'SIDE: a copy of a hit, a cookie sync or the like.',
);

@ObjectType({ simpleResolvers: true })
abstract class TagBehaviour {
  @Required(() => String, 'ga4, gtm, universal-analytics, google-ads, meta-pixel, and so on.')
  vendor!: string;
  @Optional(() => String) tagId!: string | null;
  @Optional(() => TagActivity, 'With the banner left alone, or without one.') untouched!: string | null;
  @Optional(() => TagActivity, 'Null when no banner was accepted.') accepted!: string | null;
  @Optional(() => TagActivity, 'Null when no banner was rejected.') rejected!: string | null;
  @Required(() => Boolean, "Whether its hits carry Google's Consent Mode.") usesConsentMode!: boolean;
}

@Plain('A tag, at its most active on any page.')
export class Tag extends TagBehaviour {
  @Required(() => TagState) state!: string;
  @Required(() => String, 'The first page that has it.') url!: string;
  @Required(() => Int) pageCount!: number;
}

@Plain()
export class PageTag extends TagBehaviour {
  @Required(() => Int, 'The most that one load of the page sent.') pageViews!: number;
}

@Plain('An observation, not legal advice.')
export class TagProblem {
  @Required(() => TagProblemCode) code!: string;
  @Optional(() => String) vendor!: string | null;
  @Optional(() => String) tagId!: string | null;
  @Optional(() => String) url!: string | null;
  @Required(() => String) message!: string;
}

@Plain()
export class TaggedPage {
  @Required(() => String) url!: string;
  @Optional(() => [PageTag], 'Null when the page could not be seen.') tags!: PageTag[] | null;
  @Optional(() => String, 'Why it could not be seen.') failure!: string | null;
  @Optional(() => String, 'Why it may have more tags than were seen.') doubt!: string | null;
  @Optional(() => String) consentBanner!: string | null;
}

@Plain("Google's Consent Mode as a hit states it: true is granted, false denied, and null unset.")
export class ConsentSignals {
  @Optional(() => Boolean) adStorage!: boolean | null;
  @Optional(() => Boolean) analyticsStorage!: boolean | null;
  @Optional(() => Boolean) adUserData!: boolean | null;
  @Optional(() => Boolean) adPersonalization!: boolean | null;
}

@Plain()
export class TagRequest {
  @Required(() => ConsentPhase) phase!: string;
  @Required(() => String) vendor!: string;
  @Optional(() => String) tagId!: string | null;
  @Required(() => TagRequestKind) kind!: string;
  @Required(() => String) method!: string;
  @Required(() => String) url!: string;
  @Required(() => [String]) events!: string[];
  @Optional(() => ConsentSignals) consent!: ConsentSignals | null;
  @Optional(() => String, "The other site whose frame sent it. It is then none of this site's tags.")
  embeddedBy!: string | null;
  @Required(() => Boolean) answeredLocally!: boolean;
}

const toPages = (pages: model.PageTags[]): TaggedPage[] =>
  pages.map(({ banner, tags, ...page }) => ({
    ...page,
    consentBanner: banner,
    tags: page.failure === null ? tags : null,
  }));

const toScannedUrls = (pages: model.PageTags[]): string[] =>
  pages.flatMap(({ url, failure }) => (failure === null ? url : []));

const toLog = (requests: model.LoggedTagRequest[]): TagRequest[] =>
  requests.map((request) => ({
    ...request,
    phase: request.phase.toUpperCase(),
    kind: request.kind.toUpperCase(),
  }));

@Plain()
export class TagHealth {
  targetId!: string;
  @Column('tag_verdicts', ({ tags }: model.TagVerdicts) => tags) @Required(() => [Tag]) tags!: Tag[];
  /** Holds the verdicts, from which a resolver works out the viewer's problems. */
  @Column('tag_verdicts')
  @Required(() => [TagProblem], 'With those that follow from the ids that the viewer expects now.')
  problems!: object;
  @Column('tag_verdicts', ({ doubt }: model.TagVerdicts) => doubt)
  @Optional(
    () => String,
    'Why the first page may have more than was seen. Its last clear look then counts among the tags.',
  )
  doubt!: string | null;
  @Column('tag_pages', toScannedUrls)
  @Required(() => [String], 'The pages that were seen.')
  scannedUrls!: string[];
  @Column('tag_pages', toPages)
  @Required(() => [TaggedPage], 'The audited page, then the sample.')
  pages!: TaggedPage[];
  @Column('tag_banner')
  @Optional(() => String, 'onetrust, cookiebot, didomi, usercentrics or other. Null when none showed.')
  consentBanner!: string | null;
  @Column('tag_banner_path', toDownload)
  @Optional(() => Download, 'The banner as first seen.')
  bannerScreenshot!: Download | null;
  @Column('tag_requests', toLog)
  @Required(() => [TagRequest], "The first page's tag requests.")
  networkLog!: TagRequest[];
  @Column('tag_sampled_at')
  @Optional(() => DateTime, 'When the other pages were looked at.')
  sampledAt!: Date | null;
  @Column('tags_found_at') @Required(() => DateTime) fetchedAt!: Date;
}

export const TagHealthConnection = connectionOf('TagHealth', TagHealth);

@Plain()
export class ExpectedTagIdsPayload extends Payload {
  @Optional(() => [String]) tagIds!: string[] | null;
}
