import {
  CONSENT_PHASES,
  type ConsentPhase,
  type LoggedTagRequest,
  type PageTag,
  type TagActivity,
  type TagIdentity,
  tagLabel,
} from '../../model/tags.ts';
import { isContainer, type TagRequest } from './vendors.ts';
import type { Hit } from './wire.ts';

/** What a page did while consent stood one way. */
export interface Stage {
  requests: TagRequest[];
  declared: TagIdentity[];
  /** The tag scripts that arrived. */
  loaded: TagIdentity[];
}

export type Stages = Record<ConsentPhase, Stage | null>;
type SentHit = Hit & Pick<TagRequest, 'vendor' | 'load' | 'isFromMainFrame'>;

const MAX_TAGS_PER_PAGE = 50;
const MAX_LOGGED_PER_PHASE = 100;
const MAX_LOGGED_URL_LENGTH = 1000;

const ownRequests = ({ requests }: Stage): TagRequest[] =>
  requests.filter(({ embeddedBy }) => embeddedBy === null);

function hitsOf(stage: Stage): SentHit[] {
  return ownRequests(stage).flatMap(({ hits, vendor, load, isFromMainFrame }) =>
    hits.map((hit) => ({ ...hit, vendor, load, isFromMainFrame })),
  );
}

function installed(stage: Stage): TagIdentity[] {
  return [...stage.declared, ...stage.loaded, ...ownRequests(stage).filter(({ kind }) => kind === 'script')];
}

/** Many scripts and some hits name no id. They are a tag of their own only when their vendor has no other. */
export function distinctTags(sightings: TagIdentity[]): TagIdentity[] {
  const named = new Set(sightings.filter(({ tagId }) => tagId !== null).map(({ vendor }) => vendor));
  const kept = sightings.filter(({ vendor, tagId }) => tagId !== null || !named.has(vendor));
  const byLabel = new Map(kept.map(({ vendor, tagId }) => [tagLabel({ vendor, tagId }), { vendor, tagId }]));
  return [...byLabel].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tag]) => tag);
}

export function belongsTo(tag: TagIdentity): (sighting: TagIdentity) => boolean {
  return ({ vendor, tagId }) => vendor === tag.vendor && (tagId === null || tagId === tag.tagId);
}

function activity(tag: TagIdentity, stage: Stage, hits: SentHit[]): TagActivity {
  if (isContainer(tag.vendor) && stage.loaded.some(belongsTo(tag))) return 'HITS';
  if (hits.length > 0) return hits.every(({ isCookieless }) => isCookieless) ? 'COOKIELESS_HITS' : 'HITS';
  return installed(stage).some(belongsTo(tag)) ? 'SILENT' : 'ABSENT';
}

/** Consent Mode sends a view again once it is granted, and an app sends one for each route: neither is a double. */
function mostPageViews(hits: SentHit[]): number {
  const views = hits.filter(({ isPageView, isFromMainFrame }) => isPageView && isFromMainFrame);
  const alike = Map.groupBy(views, ({ load, location, isCookieless, tagId }) =>
    [load, location, isCookieless, tagId].join(),
  );
  return Math.max(0, ...alike.values().map(({ length }) => length));
}

export function pageTags(stages: Stages): PageTag[] {
  const seen = CONSENT_PHASES.flatMap((phase) => {
    const stage = stages[phase];
    return stage ? { phase, stage, hits: hitsOf(stage) } : [];
  });
  const tags = distinctTags(seen.flatMap(({ stage, hits }) => [...installed(stage), ...hits]));
  return tags.slice(0, MAX_TAGS_PER_PAGE).map((identity) => {
    const tag: PageTag = {
      ...identity,
      untouched: null,
      accepted: null,
      rejected: null,
      usesConsentMode: false,
      pageViews: 0,
    };
    for (const { phase, stage, hits } of seen) {
      const own = hits.filter(belongsTo(tag));
      tag[phase] = activity(tag, stage, own);
      tag.usesConsentMode ||= own.some(({ consent }) => consent !== null);
      tag.pageViews = Math.max(tag.pageViews, mostPageViews(own));
    }
    return tag;
  });
}

export function networkLog(stages: Stages): LoggedTagRequest[] {
  return CONSENT_PHASES.flatMap((phase) =>
    (stages[phase]?.requests ?? []).slice(0, MAX_LOGGED_PER_PHASE).map((request) => ({
      phase,
      vendor: request.vendor,
      tagId: request.tagId,
      kind: request.kind,
      method: request.method,
      url: request.url.slice(0, MAX_LOGGED_URL_LENGTH),
      events: request.hits.flatMap(({ event }) => event ?? []).slice(0, 20),
      consent: request.hits[0]?.consent ?? null,
      embeddedBy: request.embeddedBy,
      answeredLocally: request.answeredLocally,
    })),
  );
}
