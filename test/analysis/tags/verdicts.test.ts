import { describe, expect, test } from 'vitest';
import { lastClearLooks, tagChanges } from '../../../src/analysis/tags/changes.ts';
import { pageTags } from '../../../src/analysis/tags/page-tags.ts';
import { decodeRequest } from '../../../src/analysis/tags/vendors.ts';
import { siteProblems, siteTags } from '../../../src/analysis/tags/verdicts.ts';
import { GOOGLE_TAG_PRESENCE } from '../../../src/core/google-tag-presence.ts';

const tag = (untouched, accepted = null, more = {}) => ({
  vendor: 'ga4',
  tagId: 'G-AAAA',
  untouched,
  accepted,
  rejected: null,
  usesConsentMode: false,
  pageViews: 1,
  ...more,
});
const page = (url, tags = [], more = {}) => ({
  url,
  tags,
  failure: null,
  doubt: null,
  banner: null,
  ...more,
});
const [firing, silent, gated] = [tag('HITS'), tag('SILENT'), tag('ABSENT', 'HITS')];
const [asks, doubted, failed] = [{ banner: 'other' }, { doubt: 'Slow.' }, { failure: 'HTTP 500.' }];

test.for([
  [
    'a page that failed or is in doubt',
    [page('/', [firing]), page('/a', [], failed), page('/b', [], doubted)],
    [],
  ],
  ['a tag on one inner page', [page('/'), page('/a'), page('/thanks', [firing])], []],
  [
    'a tag on all but the home page',
    [page('/'), page('/a', [firing]), page('/b', [firing])],
    ['MISSING_ON_PAGE /'],
  ],
  ['a tag that is silent on one page', [page('/', [firing]), page('/a', [silent])], ['NOT_FIRING /a']],
  ['silence in doubt', [page('/', [silent], doubted)], []],
  ['silence from a vendor that needs events', [page('/', [{ ...silent, vendor: 'mixpanel' }])], []],
  ['a gated tag on a page without the banner', [page('/', [gated], asks), page('/privacy')], []],
  [
    'a gated tag lacking after consent',
    [page('/', [gated], asks), page('/a', [], asks)],
    ['MISSING_ON_PAGE /a'],
  ],
  [
    'an inner page that does not wait',
    [page('/', [gated], asks), page('/a', [firing])],
    ['FIRES_BEFORE_CONSENT /a'],
  ],
  [
    'a container before consent',
    [page('/', [tag('HITS', 'HITS', { vendor: 'gtm', rejected: 'HITS' })], asks)],
    [],
  ],
  [
    'Consent Mode that is never granted',
    [page('/', [tag('COOKIELESS_HITS', 'COOKIELESS_HITS', { usesConsentMode: true })], asks)],
    ['NOT_FIRING /'],
  ],
])('problems of %s', ([, pages, expected]) => {
  expect(siteProblems(pages).map(({ code, url }) => `${code} ${url}`)).toEqual(expected);
});

test('a script without an id is the same tag as the hits with one', () => {
  const pages = [page('/', [firing]), page('/a', [{ ...silent, tagId: null }])];
  expect(siteTags(pages)).toMatchObject([{ tagId: 'G-AAAA', state: 'FIRING', pageCount: 2 }]);
});

test.for([
  ['twice alike', '', {}, 2],
  ['for another route', '&dl=b', {}, 1],
  ['as a ping before consent', '&gcs=G100', {}, 1],
  ['after a reload', '', { load: 2 }, 1],
  ['from a frame', '', { isFromMainFrame: false }, 1],
])('a second page view %s', ([, query, more, pageViews]) => {
  const view = (extra, own = {}) => {
    const url = new URL(`https://a.test/g/collect?v=2&tid=G-AAAA&en=page_view${extra}`);
    return {
      ...decodeRequest({ url, method: 'GET', body: '' }),
      embeddedBy: null,
      isFromMainFrame: true,
      load: 1,
      ...own,
    };
  };
  const untouched = { requests: [view(''), view(query, more)], declared: [], loaded: [] };
  expect(pageTags({ untouched, accepted: null, rejected: null })).toMatchObject([{ pageViews }]);
});

describe('changes', () => {
  const between = (pages, current, lastClear = []) =>
    tagChanges({ pages, lastClear }, current).map(({ kind, subject, before, after }) =>
      [kind, subject, before, after].join('|'),
    );

  test.for([
    ['added', [page('/')], [page('/', [firing])], ['tag-added|ga4 G-AAAA||FIRING']],
    ['lost, with the home page moved', [page('/', [firing])], [page('/en')], ['tag-lost|ga4 G-AAAA|FIRING|']],
    [
      'broken',
      [page('/', [firing])],
      [page('/', [silent])],
      ['tag-state|ga4 G-AAAA|FIRING|DECLARED', 'tag-problem-appeared|NOT_FIRING ga4 G-AAAA||/'],
    ],
    [
      'mended',
      [page('/', [firing]), page('/a')],
      [page('/', [firing]), page('/a', [firing])],
      ['tag-problem-gone|MISSING_ON_PAGE ga4 G-AAAA|/a|'],
    ],
    ['a partial look', [page('/', [firing])], [page('/', [], doubted)], []],
    ['a whole look after only a partial one', [page('/', [], doubted)], [page('/', [firing])], []],
    ['a page that now fails', [page('/'), page('/a', [firing])], [page('/'), page('/a', [], failed)], []],
    ['another sample', [page('/'), page('/a', [firing])], [page('/'), page('/b')], []],
  ])('%s', ([, before, after, expected]) => expect(between(before, after)).toEqual(expected));

  test('a loss during partial looks shows at the next whole one', () => {
    const partial = [page('/', [], doubted)];
    const once = lastClearLooks(partial, { pages: [page('/', [firing])], lastClear: [] });
    const twice = lastClearLooks(partial, { pages: partial, lastClear: once });
    expect(between(partial, [page('/')], twice)).toEqual(['tag-lost|ga4 G-AAAA|FIRING|']);
  });
});

test.for([
  [false, ['ga4'], null, true],
  [true, ['google-ads'], null, false],
  [true, [], null, true],
  [null, [], null, false],
  [null, ['bing'], 'Slow.', null],
])(
  'contains_gtm_or_ga from HTML %s and tags %j with doubt %s',
  ([html_has_google_tag, vendors, doubt, expected]) => {
    const tag_verdicts = { tags: vendors.map((vendor) => ({ vendor })), doubt };
    expect(GOOGLE_TAG_PRESENCE.merge({ html_has_google_tag, tag_verdicts }).facts.contains_gtm_or_ga).toBe(
      expected,
    );
  },
);
