import { choice, integer, matching, webUrl } from '../setting-types.ts';
import { optional, setting } from '../setting.ts';

// prettier-ignore
export const WEBPAGETEST_SETTINGS = {
  url: optional('WEBPAGETEST_URL', webUrl, 'The base URL of a WebPageTest instance. Without it, `webpagetest` is skipped.'),
  // No character that JSON or a URL would escape, so that an echo of the key can be found and struck out.
  key: optional('WEBPAGETEST_KEY', matching(/^[\w.-]{8,200}$/, '8 to 200 letters, digits, dots, hyphens or underscores'), 'Its API key, if it wants one.'),
  location: optional('WEBPAGETEST_LOCATION', matching(/^[ -~]{1,200}$/, 'a location such as Dulles:Chrome.Cable'), "Where to test from, such as `Dulles:Chrome.Cable`. The default is the instance's."),
  device: setting('WEBPAGETEST_DEVICE', choice('desktop', 'mobile'), 'desktop', '`desktop`, or `mobile` to emulate a phone.'),
  runs: setting('WEBPAGETEST_RUNS', integer(1, 10), '1', 'Runs in one test, of which the median is kept. Each spends quota.'),
  hours: optional('WEBPAGETEST_HOURS', integer(1, 8760), 'Tests tracked domains and pages on schedule, at most this often. Without it, they are tested only on request.'),
  pollSeconds: setting('WEBPAGETEST_POLL_SECONDS', integer(1, 600), '10', 'The wait between looks at an unfinished test.'),
  giveUpMinutes: setting('WEBPAGETEST_GIVE_UP_MINUTES', integer(1, 1440), '60', 'How long a test may take, with its time in the queue.'),
};
