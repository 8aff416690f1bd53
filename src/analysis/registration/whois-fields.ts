/** One value of a WHOIS reply, whatever its layout. Keys and headings are lower-case words. */
export interface Field {
  key: string;
  value: string;
  /** The heading above it, or else the first key of its paragraph. */
  block: string;
}

const MAX_LINES = 3000;
const MAX_LINE_LENGTH = 500;

const COMMENT = /^(?:[%#;]|>>>|--)/;
const BRACKETED = /^(?:[a-z]\.? )?\[([^\]]{1,40})\] ?(.*)$/;
// A colon in a time, a URL or an IPv6 address parts nothing.
const KEYED = /^(?:\*\* )?(\p{L}[\p{L}\d ./()'_-]{0,60}):(?!\/\/)(?<!\d:(?=\d)) ?(.*)$/u;
const SENTENCE =
  /^((?:record|domain) (?:created|expires|last updated)|registered|created|expires) on ([^:.].*)$/i;
const BARE_HEADING =
  /^(?:registrar|registrant|holder|(?:name ?|dns |domain )servers(?: in (?:the )?listed order)?|(?:admin\w*|tech\w*) contacts?)$/i;
const TABBED = /^(\p{L}[\p{L} ]{0,40})\t(?=\t*[^\s:])/u;
const HOST_FIRST = /^[\w-]+(?:\.[\w-]+){2,}\.?(?: |$)/;

/** The lines, trimmed and with single spaces. A tab after a key becomes a colon. */
export function linesOf(reply: string): string[] {
  return reply.split(/\r*\n|\r/, MAX_LINES).map((line) =>
    line
      .slice(0, MAX_LINE_LENGTH)
      .replace(TABBED, '$1: ')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim(),
  );
}

function keyOf(label: string): string {
  return label
    .toLowerCase()
    .replace(/\(s\)/g, 's')
    .replace(/\([adjmy./-]{8,10}\)/, '')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

function split(line: string): [key: string, value: string] | null {
  if (BARE_HEADING.test(line)) return [keyOf(line), ''];
  if (HOST_FIRST.test(line)) return null;
  const sentence = SENTENCE.exec(line);
  if (sentence) return [keyOf(`${sentence[1]} on`), sentence[2] ?? ''];
  const [, label, value = ''] = BRACKETED.exec(line) ?? KEYED.exec(line) ?? [];
  return label === undefined ? null : [keyOf(label), value];
}

/** Reads `key: value`, `[key] value`, and values listed beneath a key. Comments are left out. */
export function fieldsOf(lines: string[]): Field[] {
  const fields: Field[] = [];
  let block: string | null = null;
  let openKey: string | null = null;
  let awaitsValue = false;
  for (const line of lines) {
    if (line === '' || COMMENT.test(line)) {
      // Some servers leave a blank line between a heading and its list of hosts.
      if (!awaitsValue) openKey = null;
      block = null;
      continue;
    }
    const pair = split(line);
    if (pair) {
      openKey = pair[0];
      block = pair[1] === '' ? openKey : (block ?? openKey);
      awaitsValue = pair[1] === '';
      if (!awaitsValue) fields.push({ key: openKey, value: pair[1], block });
    } else if (openKey !== null) {
      // Only a list of hosts runs on after a first value.
      const continues = block === openKey && (awaitsValue || openKey.includes('status'));
      if (continues || HOST_FIRST.test(line))
        fields.push({ key: openKey, value: line, block: block ?? openKey });
      awaitsValue = false;
    }
  }
  return fields;
}
