import { setting } from '../setting.ts';
import { integer } from '../setting-types.ts';

export const MAX_CRAWL_SECONDS = 900;

// prettier-ignore
export const CRAWL_SETTINGS = {
  pages: setting('CRAWL_PAGES', integer(1, 2000), '200', 'The most URLs of a site that one crawl asks for.'),
  externalLinks: setting('CRAWL_EXTERNAL_LINKS', integer(0, 2000), '100', 'The most links to other sites that one crawl checks.'),
  seconds: setting('CRAWL_SECONDS', integer(1, MAX_CRAWL_SECONDS), '240', 'How long a crawl may take. It then keeps what it has.'),
};
