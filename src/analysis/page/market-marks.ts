export function byWord(lists: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(lists).flatMap(([country, list]) =>
      list.split(' ').map((word): [string, string] => [word.replaceAll('_', ' '), country]),
    ),
  );
}

/** Longer suffixes that belong to one country, or to a place in it. */
export const PLACE_SUFFIXES = byWord({
  US: 'gov mil edu nyc boston miami vegas',
  DE: 'berlin hamburg koeln cologne bayern nrw ruhr saarland',
  GB: 'london scot wales cymru',
  FR: 'paris bzh alsace corsica',
  ES: 'cat eus gal madrid barcelona',
  CH: 'swiss zuerich',
  AT: 'wien tirol',
  NL: 'amsterdam frl',
  BE: 'brussels vlaanderen gent',
  CA: 'quebec',
  AU: 'sydney melbourne',
  NZ: 'kiwi',
  JP: 'tokyo osaka',
});

/** Languages whose readers nearly all live in one country. */
export const NATIONAL_LANGUAGES = new Set(
  'az bg cs da el et fa fi he hi hr hu hy id is ja ka ko lt lv mk nb nn no pl ro sk sl sv th tr uk vi'.split(
    ' ',
  ),
);

/** Tax and company numbers, registers and legal forms. */
export const REGISTRATIONS: Record<string, RegExp> = {
  DE: /\bDE ?\d{3} ?\d{3} ?\d{3}\b|\bHR[AB] ?\d{2,6}|\bAmtsgericht\b|\be\. ?V\.|\bgGmbH\b|haftungsbeschränkt|\bGbR\b|\bPartG|\be\. ?K\.|\b(?:TMG|DDG|MStV)\b/,
  AT: /\bATU ?\d{8}\b|\bFN ?\d{4,6} ?[a-z]\b|\bZVR\b|\be\. ?U\.|\bGes\.? ?m\.?b\.?H|Firmenbuch/,
  CH: /\bCHE[- ]?\d{3}\.?\d{3}\.?\d{3}\b|\bSagl\b/,
  FR: /\bFR ?\d\d ?\d{3} ?\d{3} ?\d{3}\b|\bSIRE[TN]\b|\bRCS (?!Lux)[A-Z]|\b[Ll]oi (?:de )?1901\b|\b(?:SASU|EURL|SELARL|ORIAS|Qualiopi|Qualibat)\b/,
  BE: /\bBE ?[01]\d{3}[. ]?\d{3}[. ]?\d{3}\b|\b(?:BVBA|bvba|SPRL|VZW|vzw|FSMA|INAMI|RIZIV)\b|[Oo]ndernemingsnummer/,
  NL: /\bNL ?\d{9} ?B\d\d\b|\bK[vV]K\b|\bANBI\b|\b(?:RSIN|BOVAG|AGB-code)\b/,
  ES: /\b(?:CIF|NIF):? ?[A-HJ-W]-?\d{7}[\dA-J]\b|\bES[A-Z]\d{8}\b|, S\.L\.| S\.L\.U?/,
  IT: /\bIT ?\d{11}\b|\b(?:P\. ?|Partita )I(?:VA|va)\b|\b(?:ONLUS|Onlus)\b|\bS\.p\.A\.|\bS\.r\.l\.|[Cc]odice [Ff]iscale/,
  PT: /\bPT ?\d{9}\b|\bNIPC\b|Livro de Reclamações|, Lda\b|\bIPSS\b/,
  BR: /\b(?:CNPJ|CRECI|OAB|LGPD)\b/,
  MX: /\bS\.? ?A\.? de C\.? ?V\b|\bS\. de R\.L\.|\b(?:CFDI|COFEPRIS|CONDUSEF)\b|\bRFC:? [A-Z]{3,4}\d{6}/,
  AR: /\b(?:CUIT|AFIP)\b/,
  CO: /\bNIT:? ?\d{3}\.?\d{3}\.?\d{3}-\d\b/,
  CL: /\bRUT:? ?\d\d?\.\d{3}\.\d{3}-[\dkK]\b/,
  PE: /\bRUC:? ?[12]0\d{9}\b|\bS\.A\.C\.|Libro de [Rr]eclamaciones/,
  CA: /\b\d{9} ?R[RT] ?\d{4}\b|\b(?:RBQ|NEQ|CDIC|WSIB)\b/,
  NZ: /\bNZBN\b/,
  ZA: /\(Pty\) Ltd|\bB-BBEE\b|\bPOPIA\b/,
  SG: /\bPte\.? Ltd|\bUEN\b/,
  MY: /\bSdn\.? Bhd/,
  PL: /\bPL ?\d{10}\b|\b(?:REGON|KRS)\b/,
  GB: /\bGB ?\d{3} ?\d{4} ?\d\d\b|[Rr]egistered in (?:England|Scotland)|Companies House|Gas Safe|\bOfsted\b|\bNHS\b|Financial Conduct Authority|Solicitors Regulation|Care Quality Commission|\b(?:FCA|CQC|HMRC|ATOL|ABTA|NICEIC)\b|[Cc]harity (?:[Nn]o\.?|[Nn]umber):? (?:SC\d{6}|\d{6,7})\b/,
  IE: /\bIE ?\d{7}[A-Z]{1,2}\b|[Rr]egistered in Ireland|\bRCN:? \d{8}|\bCHY ?\d{4}|Central Bank of Ireland/,
  US: /\b501 ?\(c\) ?\(?\d|\bEIN:? \d\d-\d{7}|Member FDIC|\b(?:NMLS|NCUA|HIPAA|FINRA)\b|Equal Housing/,
  AU: /\bA[BC]N:? \d{2,3} ?\d{3} ?\d{3}|\bPty\.? Ltd|\b(?:AFSL|NDIS|AHPRA|ACNC)\b/,
  IN: /\bGSTIN\b|\bPvt\.? Ltd|\b(?:FSSAI|SEBI|CBSE)\b/,
};

/** The euro and the bare dollar belong to many countries. */
export const CURRENCIES: Record<string, RegExp> = {
  GB: /£ ?\d/,
  CH: /\bCHF\b|\bFr\. ?\d+\.[–\d-]/,
  BR: /R\$ ?\d/,
  MX: /\bMXN\b/,
  CA: /\bCA?\$ ?\d|\d CAD\b/,
  AU: /\bAU?\$ ?\d|\bAUD\b/,
  NZ: /\bNZ[$D]/,
  IN: /₹|\bINR\b/,
  PL: /\d ?zł/,
  CZ: /\d ?Kč/,
  SE: /\bSEK\b/,
  DK: /\bDKK\b/,
  NO: /\bNOK\b/,
  CO: /\d ?COP\b|\bCOP ?\$/,
  CL: /\bCLP\b|\d UF\b|\bUF \d/,
  AR: /\bARS\b/,
  PE: /(?<![\w/])S\/\.? ?\d/,
  UY: /\bUYU\b|\$U ?\d/,
  DO: /\bRD\$/,
  CR: /₡/,
  MA: /\d ?(?:MAD|DH|Dhs?)\b/,
  ZA: /\bZAR\b|\bR ?\d{1,3}[ ,]\d{3}\b/,
  NG: /₦|\bNGN\b/,
  KE: /\bK(?:ES|[Ss]hs?)\.? ?\d/,
  GH: /₵/,
  AE: /\bAED ?\d|\d AED\b/,
  SG: /\bS\$ ?\d|\bSGD\b/,
  MY: /\bRM ?\d+[.,]\d\d|\bMYR\b/,
  PH: /₱/,
  PK: /\bPKR\b/,
  HK: /\bHK[$D]/,
  ID: /\bRp\.? ?\d/,
  TR: /₺/,
  RU: /₽/,
};

const US_STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]';

/** Postcodes whose form gives the country away; some only in a page of that language. */
export const POSTCODES: [country: string, form: RegExp, language?: string][] = [
  ['US', new RegExp(String.raw`[a-z],? (?:${US_STATES}),? \d{5}\b`)],
  ['GB', /\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b(?<![GMT]B)/],
  ['CA', /\b[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d\b/],
  ['AU', /\b(?:NSW|VIC|QLD|SA|WA|TAS|NT|ACT),? \d{4}\b/],
  ['IE', /\b[AC-FHKNPRTV-Y]\d\d [AC-FHKNPRTV-Y][AC-FHKNPRTV-Y\d]{2}\d\b/, 'en'],
  ['NL', /\b[1-9]\d{3} ?[A-Z]{2},? [A-Z'][a-z]/, 'nl'],
  ['BE', /(?:\d[a-zA-Z]?, |\bB-)[1-9]\d{3} (?![A-Z]{2}\b)[A-Z][a-z]/, 'nl'],
  ['AT', /\bA-[1-9]\d{3} [A-ZÄÖÜ]/, 'de'],
  ['CH', /\bCH-[1-9]\d{3} [A-ZÄÖÜ]/],
  ['LU', /\bL-[1-9]\d{3} [A-Z]/],
  ['PT', /\b\d{4}-\d{3},? [A-ZÉ]/, 'pt'],
  ['BR', /\b\d{5}-\d{3}\b/, 'pt'],
  ['DE', /(?:[,·|•] |\n|D-)\d{5} [A-ZÄÖÜ][a-zäöü]/, 'de'],
  ['FR', /(?:[,·|•–-] |\n)\d{5} [A-ZÉ][a-zA-Zéè]/, 'fr'],
  ['IT', /(?:[,·|•–-] |\n)\d{5} [A-Z][a-z]/, 'it'],
  ['MX', /\bCol(?:\.|onia) [A-Z][^\n]{2,60}\b\d{5}\b/, 'es'],
  ['ES', /(?<!Col(?:\.|onia) [^\n]{2,60})(?:[,·|•–-] |\n)(?:[0-4]\d|5[0-2])\d{3},? [A-ZÁ]/, 'es'],
];
