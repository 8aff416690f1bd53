import { unicodeName } from '../../model/domain-name.ts';

/** What a reply without a record says instead. */
export interface Notice {
  kind: 'throttled' | 'refused' | 'not-published' | 'unclear' | 'not-registered';
  line: string;
}

/** Stands for the name that was asked about. Lines have no control characters of their own. */
const NAME = '\x01';
// Longer lines are legal text, which speaks of limits and availability too.
const MAX_NOTICE_LENGTH = 300;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'));
}

function wholeLine(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`);
}

const THROTTLED = anyOf(
  '(?:limit|quota|rate|queries|requests|connections) (?:\\w+ ){0,3}(?:exceeded|reached)',
  '(?:exceeded|exceeds|reached) (?:\\w+ ){0,5}(?:limit|quota|rate|queries|requests|connections)',
  'too many (?:\\w+ ){0,2}(?:requests|queries|connections|lookups)',
  '^(?:error )?(?:\\d+ )?(?:excessive querying|rate limited|ratelimit|query rate|lookup refused)',
  '(?:queries|requests|querying) (?:are |is )?too (?:fast|frequent|often|quickly)',
  'interval is too short|^query status 440 request denied',
  '(?:you|requests|queries) (?:are|have been) (?:being )?(?:throttled|rate limited)',
  'only \\d+ (?:requests?|quer(?:y|ies)) per \\w+ (?:is |are )?allowed',
  '^(?:please )?(?:slow down|wait \\d+)',
);

const REFUSED = anyOf(
  '^(?:error )?(?:\\d+ )?(?:access|permission|connection|request) (?:is )?(?:denied|refused)',
  'requests of this client are not permitted',
  '^(?:error )?(?:your|this|the) (?:ip|address|host|client).{0,60} (?:blocked|banned|blacklisted|not authori[sz]ed)',
);

const NOT_PUBLISHED = anyOf(
  '^(?:this )?tld (?:is not supported|has no whois server)',
  'whois (?:service|server) (?:\\S+ ){0,4}(?:has been|was) (?:retired|discontinued)',
);

/** Faults and withheld names. Some servers add their "not found" line to these. */
const DOUBTFUL = anyOf(
  '^(?:error )?(?:\\d+ )?(?:internal|database|server|system|temporary) (?:server )?(?:error|failure|is busy|busy)',
  '^(?:error )?(?:\\d+ )?(?:invalid(?! query or domain name not known)|malformed|illegal|unsupported|timeout|timed out)\\b',
  '(?:under|down for|undergoing|due to) (?:\\w+ )?maintenance|maintenance (?:mode|in progress)|too busy',
  '(?:could not|cannot|can t|unable to|failed to) (?:connect|reach|open|query|process)',
  '(?:database|backend|connection|lookup|query) (?:is )?(?:down|offline|unavailable|failed|timed out)',
  '(?:temporarily|currently|service) unavailable|try again (?:later|in|after)',
  '^(?:\\w+ )?status (?:\\d+ )?(?:reserved|restricted|prohibited|blocked|invalid|not allowed)',
  `^(?:(?:the|this) )?(?:(?:domain|name|string|${NAME}) ){1,3}(?:is|has been) (?:reserved|restricted|blocked|not available)`,
  '^reserved (?:by|domain|name|for)\\b',
  '^(?:http \\d|doctype|html\\b)',
);

const ERROR = '(?:error )?(?:code )?(?:\\d+ )?';
const SUBJECT = `(?:(?:the|this|that|above|requested|queried) ){0,2}(?:(?:domain|name|object|${NAME}) ){1,3}`;
const ABOUT = `(?: for| matching| about)?(?: (?:the|this|your|selected|domain|name|query|search|source s|sources?|${NAME})){0,4}`;
const WHERE = '(?: in (?:the |our )?(?:\\w+ )?database)?';
const FREE = '(?:free|available|not registered|not found|no object found|unregistered)';

/** Each must be the whole line, and may name no other domain. */
const NOT_REGISTERED = wholeLine(
  `${ERROR}(?:${SUBJECT})?(?:no|nothing) (?:such domain|match(?:es)?|(?:matching )?(?:records?|entries|data|objects?)|found)(?: (?:was |were )?found)?${ABOUT}${WHERE}`,
  `${ERROR}(?:sorry but )?(?:${SUBJECT})?(?:was |is )?not found${WHERE}${ABOUT}`,
  `${ERROR}${SUBJECT}(?:is |has )?not (?:been |yet )?registered(?: to krnic)?`,
  `${ERROR}${SUBJECT}(?:cannot be found|unknown|no existe)`,
  `${SUBJECT}is (?:free|available)(?: for (?:registration|purchase))?`,
  `${ERROR}${SUBJECT}does not exist${WHERE}(?: (?:domain not found|no matching objects found|no object found|${NAME}))?`,
  `(?:(?:domain|registration|query) )?status (?:220 )?${FREE}`,
  `(?:${NAME} )?(?:available|not registered)`,
  `no information (?:is )?available about domain name ${NAME} in the registry nask database`,
  'the requested domain was not found in the registry or registrar s whois server',
  'we do not have an entry in our database matching your query',
  'this query returned 0 objects',
  'data not found this domain is available for registration|no se encontro el objeto object not found',
  `no entries found in the selected sources?(?: s)?|${NAME} no match`,
  `no records matching ${NAME} found`,
  'no data was found to match the request criteria',
  `no domain records were found to match ${NAME}`,
  'no information was found matching that query',
  'invalid query or domain name not known in dot \\w+ domain registry',
  // The .name registry keeps these second levels for itself, and sells the names beneath them.
  'third level registrations may be available on this shared name|second level domain name is reserved',
  'status not registered and may be available if valid|no entries found no match for',
  'nincs tal.lat no match',
  'el dominio no se encuentra registrado(?: en nic argentina)?',
);

// In order: any sign of trouble outweighs "not found".
const KINDS: [Notice['kind'], RegExp][] = [
  ['throttled', THROTTLED],
  ['refused', REFUSED],
  ['not-published', NOT_PUBLISHED],
  ['unclear', DOUBTFUL],
  ['not-registered', NOT_REGISTERED],
];

/** Lower-case words without punctuation, with NAME for the name. */
function wordsOf(line: string, name: string): string {
  const spellings = [name, unicodeName(name)];
  return (line.toLowerCase().match(/[\p{L}\p{M}\d]+(?:[.-]+[\p{L}\p{M}\d]+)*/gu) ?? [])
    .map((word) => (spellings.includes(word) ? NAME : word.replace(/[.-]+/g, ' ')))
    .join(' ');
}

export function noticeIn(lines: string[], name: string): Notice | null {
  const short = lines.filter((line) => line !== '' && line.length <= MAX_NOTICE_LENGTH);
  const words = short.map((line) => wordsOf(line, name));
  for (const [kind, pattern] of KINDS) {
    const line = short.find((candidate, index) => {
      // The end of a wrapped sentence, such as "available.", is no notice, and nor is a key without a value.
      const isTail =
        kind === 'not-registered' &&
        /^(?:available|not registered|not found)\.$|^[Aa]vailable[. ]*:$/.test(candidate);
      return !isTail && pattern.test(words[index] ?? '');
    });
    if (line !== undefined) return { kind, line };
  }
  return null;
}
