import type {
  ConsentSignals,
  LoggedTagRequest,
  PageTag,
  PageTags,
  Tag,
  TagActivity,
  TagProblem,
  TagVerdicts,
} from '../../../model/tags.ts';
import { boolean, int, listOf, mapOf, oneOf, record, text, timestamp } from '../column-types.ts';
import { ownedBy } from '../table.ts';

const activity = oneOf<TagActivity>();
const identity = { vendor: text, tagId: text };
const behaviour = { untouched: activity, accepted: activity, rejected: activity, usesConsentMode: boolean };

const verdicts = record<TagVerdicts>('tag_verdicts', {
  tags: listOf(record<Tag>('tag', { ...identity, ...behaviour, state: oneOf(), url: text, pageCount: int })),
  problems: listOf(
    record<TagProblem>('tag_problem', { code: oneOf(), ...identity, url: text, message: text }),
  ),
  url: text,
  doubt: text,
});

const pages = listOf(
  record<PageTags>('page_tags', {
    url: text,
    failure: text,
    doubt: text,
    banner: text,
    tags: listOf(record<PageTag>('page_tag', { ...identity, ...behaviour, pageViews: int })),
  }),
);

export const tagRequests = listOf(
  record<LoggedTagRequest>('tag_request', {
    phase: oneOf(),
    ...identity,
    kind: oneOf(),
    method: text,
    url: text,
    events: listOf(text),
    consent: record<ConsentSignals>('consent_signals', {
      adStorage: boolean,
      analyticsStorage: boolean,
      adUserData: boolean,
      adPersonalization: boolean,
    }),
    embeddedBy: text,
    answeredLocally: boolean,
  }),
);

export const tagsColumns = ownedBy('tags', {
  tags_found_at: timestamp,
  found_analytics: mapOf(text),
  tag_verdicts: verdicts,
  /** The audit's own page, then the sample. */
  tag_pages: pages,
  /** For each of those that was not seen clearly, the last look that was. */
  tag_pages_last_clear: pages,
  tag_sampled_at: timestamp,
  tag_banner: text,
  tag_banner_path: text,
  tag_requests: tagRequests,
});
