import { setting } from './setting.ts';
import { flag, integer } from './setting-types.ts';

// prettier-ignore
export const HUNTER_SETTINGS = {
  isOn: setting('HUNTER', flag, 'false', '`true` turns on the feed of domains that scanned home pages link to.'),
  maxDepth: setting('HUNTER_MAX_DEPTH', integer(1, 1000), '2', 'How many links Hunter goes from a domain that came another way.'),
  dailyBudget: setting('HUNTER_DAILY_BUDGET', integer(1, 1e9), '10000', 'New names a day (UTC) from Hunter. Further links wait, for up to a week.'),
};
