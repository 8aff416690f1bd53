import { firstDistinct, tidy } from '../tidy.ts';
import type { PageOutline } from './outline.ts';

/** What JSON-LD and microdata say. Values are as the page wrote them. */
export interface StructuredData {
  types: string[];
  emails: string[];
  phones: string[];
  sameAs: string[];
  addresses: string[];
  countries: string[];
}

type Thing = Record<string, unknown>;

const MAX_NODES = 50_000;
const MAX_TYPES = 50;
// Their contact details are someone else's: a reviewer's or a supplier's.
const OTHER_PARTIES = new Set(['review', 'reviews', 'comment', 'performer', 'manufacturer', 'sponsor']);

function isThing(value: unknown): value is Thing {
  return typeof value === 'object' && value !== null;
}

function strings(value: unknown): string[] {
  return [value].flat().flatMap((item: unknown) => {
    const plain = isThing(item) ? item.name : item;
    return typeof plain === 'string' || typeof plain === 'number' ? [String(plain)] : [];
  });
}

/** Forgives what templates commonly do: comment or CDATA wrappers, raw line breaks and trailing commas. */
function parseJsonLd(source: string): unknown {
  const body = source.replace(/<!\[CDATA\[|\]\]>/g, '');
  const json = body.slice(body.search(/[[{]/), Math.max(body.lastIndexOf('}'), body.lastIndexOf(']')) + 1);
  for (const mend of [false, true]) {
    try {
      return JSON.parse(mend ? json.replace(/\s+/g, ' ').replace(/, ?([}\]])/g, '$1') : json);
    } catch {
      continue;
    }
  }
  return null;
}

function postalAddress(thing: Thing): string[] {
  if (!thing.streetAddress) return [];
  const part = (...keys: string[]): string => keys.flatMap((key) => strings(thing[key])).join(' ');
  const place = thing.addressRegion
    ? [part('addressLocality'), part('addressRegion', 'postalCode')]
    : [part('postalCode', 'addressLocality')];
  return [[part('streetAddress'), ...place, part('addressCountry')].filter(Boolean).join(', ')];
}

/** A property that comes again starts the next thing. */
function microdataThings({ itemProps }: PageOutline): Thing[] {
  const things: Thing[] = [];
  for (const { name, value } of itemProps) {
    const last = things.at(-1);
    if (last && !(name in last)) last[name] = value;
    else things.push({ [name]: value });
  }
  return things;
}

/** Breadth first and without recursion, since JSON can nest deeper than the stack. */
function jsonLdThings({ jsonLd }: PageOutline): { thing: Thing; isOwn: boolean }[] {
  const roots = jsonLd.slice(0, 200).map(parseJsonLd).filter(isThing);
  const queue = roots.map((thing) => ({ thing, isOwn: true }));
  for (const { thing, isOwn } of queue) {
    for (const [key, value] of Object.entries(thing)) {
      if (queue.length >= MAX_NODES) return queue;
      if (isThing(value) && key !== '@context')
        queue.push({ thing: value, isOwn: isOwn && !OTHER_PARTIES.has(key) });
    }
  }
  return queue;
}

function typeName(type: string): string | null {
  const name = tidy(type, 200)?.split(/[/#:]/).at(-1) ?? '';
  return /^\w{1,60}$/.test(name) ? name : null;
}

export function structuredDataOf(page: PageOutline): StructuredData {
  const linked = jsonLdThings(page);
  const own = [...linked.filter(({ isOwn }) => isOwn).map(({ thing }) => thing), ...microdataThings(page)];
  const all = (key: string): string[] => own.flatMap((thing) => (key in thing ? strings(thing[key]) : []));
  const types = [
    ...linked.flatMap(({ thing }) => strings(thing['@type'])),
    ...page.itemTypes.flatMap((list) => list.split(/\s+/, 10)),
  ];
  return {
    types: firstDistinct(types.values().map(typeName), MAX_TYPES),
    emails: all('email'),
    phones: all('telephone'),
    sameAs: all('sameAs'),
    addresses: own.flatMap((thing) =>
      typeof thing.address === 'string' ? thing.address : postalAddress(thing),
    ),
    countries: all('addressCountry'),
  };
}
