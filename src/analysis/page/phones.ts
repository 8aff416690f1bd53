import { type CountryCode, parsePhoneNumberFromString, type PhoneNumber } from 'libphonenumber-js/max';
import { MAX_CONTACTS } from '../../model/contacts.ts';
import { firstDistinct, percentDecoded } from '../tidy.ts';
import type { PageOutline } from './outline.ts';

export interface PhoneOrigin {
  number: string;
  country: CountryCode | undefined;
  /** Its own form tells the country, rather than our assumption about the page. */
  isCertain: boolean;
}

// Parsing is the costly step, so text is first sifted by shape and by the words around it.
const MAX_PARSED = 100;
const MAX_SIFTED = 20_000;
const CANDIDATE = /(?<![\p{L}\d+#/_=@-])\(?\+? ?\d[\d ()./\u2010-\u2013-]{5,30}\d(?![\d\p{L}@%]|[:,]\d)/gu;
const NEXT_NUMBER = /(?<=(?:\d\D{0,3}){9}) [/\u2013-] (?=\(?\d(?:\D{0,3}\d){8})/;
const PHONE_LABEL =
  /(?:(?<!\p{L})(?:t[eé]l(?:[eé](?:phone|fono?|foon))?|telefonnummer|tfno|tlf|phone|fon|ph|call|ring|mobile?|m[oó]vil|cell|handy|hotline|whatsapp|rufen|appelez|ll[aá]m[ae]\p{L}{0,4})(?!\p{L})|(?<!\p{L})[tp][:.]|[☎📞])\D{0,25}$/iu;
const OTHER_LABEL =
  /(?<!\p{L})(?:(?:tele)?fax|t[eé]l[eé]copie|f(?=[:.])|vat|ust|uid|mwst|tva|iva|nif|cif|sire[nt]|rcs|hr[ab]|kvk|abn|iban|blz|isbn|ean|sku|id|ref|tax|order|invoice|account|company|registered|registration|charity|licen[cs]e|tracking|serial|item|commande|facture|pedido|factura|(?:steuer|bestell|rechnungs|kunden|artikel|konto|auftrags|register)-?n(?:umme)?r)(?!\p{L})[^\d\n]{0,25}\n?$/iu;
const DATE =
  /^(?:\d{1,2}([./-])\d{1,2}\1(?:19|20)\d\d|(?:19|20)\d\d([./-])\d\d\2\d\d)(?!\d)|^\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d/;
const MONEY_BEFORE = /[$€£¥] ?$/;
const MONEY_AFTER = /^ ?(?:[$€£¥%]|EUR|USD|GBP|CHF)/;
const NORTH_AMERICAN = /^(?:1[ .-]?)?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}([.-])\d{3}\1)\d{4}(?!\d)/;
const GROUPED_WITH_TRUNK = /^\(?0\d{1,5}[ )./-](?:\D{0,3}\d){5}/;

function parsed(text: string, country: CountryCode | undefined): PhoneNumber | null {
  const international = text.replace(/\(0\)/, (trunk) => (/^\W*(?:\+|00)/.test(text) ? '' : trunk));
  const number = parsePhoneNumberFromString(international.replace(/^\W?00(?=[1-9])/, '+'), country);
  return number?.isValid() ? number : null;
}

function isPhoneByContext(candidate: string, before: string, after: string): boolean {
  if (DATE.test(candidate) || MONEY_BEFORE.test(before) || MONEY_AFTER.test(after)) return false;
  const hasShape =
    candidate.includes('+') || NORTH_AMERICAN.test(candidate) || GROUPED_WITH_TRUNK.test(candidate);
  const label = PHONE_LABEL.exec(before);
  if (!hasShape && !label) return false;
  const other = OTHER_LABEL.exec(before);
  // The nearer word decides, as in "To order, call"; but "Tel/Fax" is a phone.
  return (
    !other || (label !== null && (label.index > other.index || /^\p{L}+\.? ?[/&] ?fax/iu.test(label[0])))
  );
}

function* candidatesIn(text: string): Generator<string> {
  for (const { 0: match, index } of text.matchAll(CANDIDATE).take(MAX_SIFTED)) {
    const end = index + match.length;
    const before = text.slice(Math.max(0, index - 45), index + match.search(/\S/));
    if (isPhoneByContext(match.trim(), before, text.slice(end, end + 4)))
      yield* match.trim().split(NEXT_NUMBER);
  }
}

/** Opening hours or a house number may follow a number, so up to two trailing groups are tried away. */
function parsedFromText(candidate: string, country: CountryCode | undefined): PhoneNumber | null {
  const groups = candidate
    .split(/ \(\d{1,2}(?:[ .-]|$)/, 1)
    .join()
    .split(' ');
  for (let kept = groups.length; kept > 0 && kept >= groups.length - 2; kept--) {
    const number = parsed(groups.slice(0, kept).join(' '), country);
    if (number) return number;
  }
  return null;
}

function originOf(text: string, phone: PhoneNumber | null): PhoneOrigin[] {
  if (phone === null) return [];
  const isCertain =
    /^\W?(?:\+|00)/.test(text) || (phone.countryCallingCode === '1' && NORTH_AMERICAN.test(text));
  return [{ number: phone.number, country: phone.country, isCertain }];
}

function linked({ anchors }: PageOutline, scheme: RegExp): string[] {
  return anchors
    .filter(({ href }) => scheme.test(href))
    .flatMap(({ href }) => percentDecoded(href.slice(0, 200).replace(scheme, '')).split(/[?;&,]/, 1));
}

/**
 * Valid numbers in E.164. National ones are read as of the `known` country; failing that, as of the country
 * of the page's first international number, and last as of the `likely` one.
 */
export function phonesOf(
  page: PageOutline,
  declared: string[],
  { known, likely }: { known: CountryCode | undefined; likely: CountryCode | undefined },
): { phones: string[]; sms: string[]; country: CountryCode | undefined; origins: PhoneOrigin[] } {
  const short = (texts: string[]): string[] =>
    firstDistinct(
      texts.map((text) => text.slice(0, 60)),
      MAX_PARSED,
    );
  const marked = short([...linked(page, /^(?:tel|callto):\/*/i), ...declared]);
  const written = firstDistinct(candidatesIn(page.text), MAX_PARSED);
  const international = [...marked, ...written].find((text) => text.includes('+'));
  const country =
    known ?? (international ? parsedFromText(international, undefined)?.country : null) ?? likely;
  const origins = [
    ...marked.flatMap((text) => originOf(text, parsed(text, country))),
    ...written.flatMap((text) => originOf(text, parsedFromText(text, country))),
  ];
  const phones = origins.map(({ number }) => number);
  const sms = short(linked(page, /^sms(?:to)?:\/*/i)).map((text) => parsed(text, country)?.number);
  return {
    phones: firstDistinct(phones, MAX_CONTACTS.phones),
    sms: firstDistinct(sms, MAX_CONTACTS.sms),
    country,
    origins,
  };
}
