import { glanceAt } from '../analysis/glance.ts';
import type * as Pages from '../analysis/page/read-page.ts';
import { readRobots } from '../analysis/robots.ts';
import { countDistinct, tallySitemap } from '../analysis/sitemap-tally.ts';
import { wpPagesMentionCart } from '../analysis/wp-json.ts';
import { serveThread } from '../datasources/threads.ts';

// The language and phone tables are large, and a thread that only serves probes never needs them.
let loadedPages: Promise<typeof Pages> | undefined;
const pages = (): Promise<typeof Pages> => (loadedPages ??= import('../analysis/page/read-page.ts'));

const analyses = {
  glanceAt,
  readHomePage: async (...args: Parameters<typeof Pages.readHomePage>) =>
    (await pages()).readHomePage(...args),
  readInnerPage: async (...args: Parameters<typeof Pages.readInnerPage>) =>
    (await pages()).readInnerPage(...args),
  readRobots,
  tallySitemap,
  countDistinct,
  wpPagesMentionCart,
};

export type Analyses = typeof analyses;

serveThread(analyses);
