import { MAX_CONTACTS } from '../../model/contacts.ts';
import { firstDistinct, tidy } from '../tidy.ts';
import type { PageOutline } from './outline.ts';

const MAX_LENGTH = 300;
const MAX_POSTCODES = 500;
const LOOK_BEHIND = 130;

const NAME = String.raw`\p{Lu}[\p{L}'’.-]{1,30}`;
const TOWN = String.raw`\p{Lu}[\p{L}'’-]{1,30}(?: (?:am|an der|im|de|del|sur|en) ${NAME}|(?<=Bad|Sankt|San|Santa|La|Le|Las|Den) ${NAME})?`;
const HOUSE = String.raw`\d{1,4}(?: ?[a-zA-Z])?(?: ?[-–/] ?\d{1,4})?`;
const GAP = String.raw`(?: ?[,|·•–-] ?\n?|[ \t\n])`;
const LINE = String.raw`[^\n,|]`;

/** Each form is a postcode, which is quick to find, and the street that must lead up to it. */
const FORMS: { postcode: RegExp; streets: RegExp[] }[] = [
  {
    postcode: new RegExp(String.raw`(?<![\w.-])(?:(?:D|A|CH|F|E)-)?\d{4,5}(?: [A-Z]{2})?,? ${TOWN}`, 'gu'),
    streets: [
      String.raw`(?:(?:Alte|Neue|Große|Kleine|Lange)r? )?(?:\p{Lu}[\p{L}.-]{1,40}(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|ring|damm|ufer|markt|straat|laan|gracht|plein)|(?:${NAME}[ -])?(?:Stra(?:ß|ss)e|Str\.|Weg|Platz|Allee|Gasse|Ring|Damm|Ufer|Markt|Chaussee)|(?:Am|An der|Auf de[mr]|Im|In der|Unter den|Zum|Zur) ${NAME}(?: ${NAME})?) ?${HOUSE}`,
      String.raw`\d{1,4}(?: ?(?:bis|ter))?,? (?:[Rr]ue|[Aa]venue|[Aa]v\.|[Bb]oulevard|[Bb]d|[Pp]lace|[Cc]hemin|[Aa]llée|[Ii]mpasse|[Qq]uai|[Rr]oute|[Cc]ours) ${LINE}{2,50}?`,
      String.raw`(?:Calle|C/|Avenida|Avda\.|Av\.|Plaza|Paseo|Carrer|Camino|Ronda|Gran Vía|Via|Viale|Piazza|Corso|Rua)[^\n\d]{1,50}${HOUSE}(?:, ${LINE}{1,15}?)?`,
    ].map((street) => new RegExp(String.raw`(?<![\p{L}\d])(${street})${GAP}$`, 'u')),
  },
  {
    // The United States, Canada, Australia and the United Kingdom.
    postcode:
      /\b(?:[A-Z]{2},? (?:\d{5}(?:-\d{4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d)|(?:NSW|VIC|QLD|SA|WA|TAS|NT|ACT) \d{4}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b/g,
    streets: [
      new RegExp(
        String.raw`\b(\d{1,6}[A-Za-z]? (?:[\p{Lu}\d][\p{L}\d'’.-]{0,25} ){0,4}(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Way|Court|Ct|Place|Pl|Square|Sq|Parkway|Pkwy|Highway|Hwy|Terrace|Close|Row|Circle|Plaza|Broadway|Loop|Crescent|Gardens|Hill|Quay)\b[\p{L}\d#.,'’ \t\n-]{1,70}?)${GAP}$`,
        'u',
      ),
    ],
  },
];

const NOT_POSTAL =
  /@|\[at\]|https?:|www\.|^(?:t[eé]l|phone|fon|fax|mobil|e-?mail|call)\S{0,6}[\s:.]|^[\d\s+()./-]{9,}$/i;

function oneLine(text: string): string | null {
  return tidy(text.slice(0, 4 * MAX_LENGTH).replace(/,? ?\n/g, ', '), MAX_LENGTH);
}

function* addressesIn(text: string): Generator<string | null> {
  for (const { postcode, streets } of FORMS) {
    for (const { 0: place, index } of text.matchAll(postcode).take(MAX_POSTCODES)) {
      const before = text.slice(Math.max(0, index - LOOK_BEHIND), index);
      const match = streets
        .values()
        .map((street) => street.exec(before))
        .find(Boolean);
      if (match)
        yield oneLine(
          `${match[1]}${match[0].endsWith(' ') && !/[,|·•–-] $/.test(match[0]) ? ' ' : ', '}${place}`,
        );
    }
  }
}

/** The element also marks authors and bare email addresses, so it counts only with a number and several parts. */
function fromElement(block: string): (string | null)[] {
  const recognised = [...addressesIn(block)];
  if (recognised.length > 0) return recognised;
  const lines = block.split('\n').filter((line) => !NOT_POSTAL.test(line));
  const address = oneLine(lines.join('\n')) ?? '';
  const isPostal =
    /\d/.test(address) && address.includes(',') && !/©|\b(?:by|posted|updated)\b/i.test(address);
  return isPostal ? [address] : [];
}

/** One line each: those declared in structured data, then `<address>` elements, then the text's. */
export function addressesOf(page: PageOutline, declared: string[]): string[] {
  const found = [
    ...declared.slice(0, 100).map(oneLine),
    ...page.addressBlocks.slice(0, 20).flatMap(fromElement),
    ...addressesIn(page.text),
  ];
  return firstDistinct(found, 3 * MAX_CONTACTS.addresses);
}
