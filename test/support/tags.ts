import { expect } from 'vitest';

export const QUICK_WATCH = { BLUEFROG_TAGS_WATCH_SECONDS: '1' };

export const TAG_HEALTH = `{
  doubt consentBanner scannedUrls sampledAt bannerScreenshot { url }
  tags { vendor tagId state untouched accepted rejected }
  problems { code tagId url }
  pages { url failure tags { tagId } }
  networkLog { phase kind tagId events embeddedBy consent { analyticsStorage } }
}`;

export async function tagHealth(api, name) {
  const { data, errors } = await api.post(
    `query ($name: String!) { domain(name: $name) { tagHealth ${TAG_HEALTH} } }`,
    { name },
  );
  expect(errors).toBeUndefined();
  return data.domain.tagHealth;
}

/** One line for each tag, with its consent matrix, and for each problem. */
export function summary({ tags, problems }) {
  return {
    tags: tags.map(({ vendor, tagId, state, untouched, accepted, rejected }) =>
      [vendor, tagId, state, untouched, accepted, rejected].map((part) => part ?? '-').join(' '),
    ),
    problems: problems.map(({ code, tagId, url }) => `${code} ${tagId} ${new URL(url).pathname}`),
  };
}
