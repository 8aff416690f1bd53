import { setting } from '../setting.ts';
import { flag, integer } from '../setting-types.ts';

// prettier-ignore
export const TAGS_SETTINGS = {
  letHitsThrough: setting('TAGS_LET_HITS_THROUGH', flag, 'false', "Lets analytics hits reach their collectors. Without it they are answered locally, so that audits stay out of a site's figures."),
  samplePages: setting('TAGS_SAMPLE_PAGES', integer(0, 250), '10', 'How many pages `tags` looks at besides the home page.'),
  sampleHours: setting('TAGS_SAMPLE_HOURS', integer(1, 8760), '168', 'How long scheduled runs keep the results of those pages.'),
  watchSeconds: setting('TAGS_WATCH_SECONDS', integer(1, 30), '6', 'How long a loaded page is watched for hits and for a consent banner. GA4 holds hits back for about 5 s.'),
};
