import { optional, setting } from '../setting.ts';
import { integer, webUrl } from '../setting-types.ts';

// prettier-ignore
export const BROWSER_SETTINGS = {
  pageLoadSeconds: setting('PAGE_LOAD_SECONDS', integer(1, 120), '30', 'How long a page may take to load for `tags`, `carbon`, `screenshot` and `tech-browser`, and to first paint for `lighthouse`.'),
  memoryMb: setting('BROWSER_MEMORY_MB', integer(256, 65_536), '2048', 'On Linux, a browser job ends when its browser uses more memory than this.'),
};

// prettier-ignore
export const CARBON_SETTINGS = {
  greenCheckUrl: optional('GREENCHECK_URL', webUrl, 'Turns on the green-hosting check of `carbon`, such as `https://api.thegreenwebfoundation.org/api/v3/greencheck/`.'),
};
