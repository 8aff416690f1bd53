import type { MarketSign } from './market.ts';

/** The ways to reach a site's owner that its pages give. */
export interface Contacts {
  emails: string[];
  phones: string[];
  sms: string[];
  addresses: string[];
  profiles: string[];
}

export const CONTACT_PAGE_KINDS = ['contact', 'imprint'] as const;

/** What a contact or imprint page gave when it was last read. */
export interface ContactPage {
  kind: (typeof CONTACT_PAGE_KINDS)[number];
  url: string;
  contacts: Contacts;
  marketSigns: MarketSign[];
}

export const MAX_CONTACTS: Record<keyof Contacts, number> = {
  emails: 50,
  phones: 25,
  sms: 10,
  addresses: 10,
  profiles: 30,
};

function words(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** Leaves out an address that is another with fewer or more words, such as the firm's name or the country. */
function distinctAddresses(addresses: string[]): string[] {
  const kept = new Map<string, Set<string>>();
  for (const address of addresses) {
    if (kept.size === MAX_CONTACTS.addresses) break;
    const own = new Set(words(address));
    if (!kept.values().some((other) => own.isSubsetOf(other) || own.isSupersetOf(other)))
      kept.set(address, own);
  }
  return [...kept.keys()];
}

/** In order, without repeats, and within the caps. */
export function mergeContacts(all: Contacts[]): Contacts {
  const merged = (kind: keyof Contacts): string[] =>
    [...new Set(all.flatMap((contacts) => contacts[kind]))].slice(0, MAX_CONTACTS[kind]);
  const profiles = Map.groupBy(merged('profiles'), (url) => url.toLowerCase());
  return {
    emails: merged('emails'),
    phones: merged('phones'),
    sms: merged('sms'),
    addresses: distinctAddresses(all.flatMap(({ addresses }) => addresses)),
    profiles: [...profiles.values()].flatMap((spellings) => spellings.slice(0, 1)),
  };
}
