import { setting } from './setting.ts';
import { anyText, integer, list, type Parser, webUrl } from './setting-types.ts';

export const WHOISDS = 'whoisds';
export const DATE_PLACEHOLDERS = /\{(date|yyyy|mm|dd)\}/g;

const logChoices: Parser<string[]> = (text) => {
  const choices = list(anyText)(text.toLowerCase());
  if (choices.includes('-') || (choices.length > 0 && choices.every((word) => word.startsWith('-'))))
    throw new Error(
      'all, or words that pick logs, with any to leave out after a minus, such as all,-digicert',
    );
  return choices;
};

const listAddress: Parser<string> = (text) => {
  if (text.toLowerCase() === WHOISDS) return WHOISDS;
  const filled = text.replace(DATE_PLACEHOLDERS, '1');
  const parts = new Set(text.match(/\{(?:yyyy|mm|dd)\}/g)).size;
  const url = URL.parse(filled);
  const namesDay = parts === 0 || parts === 3 || text.includes('{date}');
  if (url && /^https?:$/.test(url.protocol) && !url.username && !/[{}\s]/.test(filled) && namesDay)
    return text;
  throw new Error(
    'whoisds, or http or https URLs without credentials, parted by commas, in which a day is {date} or all of {yyyy}, {mm} and {dd}',
  );
};

// prettier-ignore
export const CT_SETTINGS = {
  logs: setting('CT_LOGS', logChoices, '', "Turns the `ct-logs` feed on: `all`, or words from logs' names, operators or URLs. `-word` leaves logs out."),
  listUrl: setting('CT_LOG_LIST_URL', webUrl, 'https://www.gstatic.com/ct/log_list/v3/log_list.json', 'The list of certificate logs, in version 3 of its format.'),
  pollSeconds: setting('CT_POLL_SECONDS', integer(1, 3600), '10', 'The rest between looks at a log that has been read to its end.'),
  parallelRequests: setting('CT_PARALLEL_REQUESTS', integer(1, 32), '4', 'The most requests at once to one log.'),
  backfill: setting('CT_BACKFILL_ENTRIES', integer(0, 1e12), '0', 'How far before its end a log is begun, the first time that it is read.'),
};

// prettier-ignore
export const NEW_DOMAINS_SETTINGS = {
  urls: setting('NEW_DOMAINS_URLS', list(listAddress), '', 'Turns the `new-domains` feed on: `whoisds`, or URLs of lists, with `{date}` where each day has its own.'),
  whoisDsUrl: setting('WHOISDS_URL', webUrl, 'https://www.whoisds.com//whois-database/newly-registered-domains/', "Where WhoisDS's daily zips are."),
  days: setting('NEW_DOMAINS_DAYS', integer(1, 60), '4', 'How many past days a new list begins with, and how long a missing day is waited for.'),
  maxMegabytes: setting('NEW_DOMAINS_MAX_MB', integer(1, 2000), '256', 'The largest list, both as downloaded and unpacked.'),
};
