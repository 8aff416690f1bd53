function byWord(lists: Record<string, string>): Map<string, string> {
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
  'bg cs da et fi he hu is ja ko lt lv no pl sk sl th tr uk vi'.split(' '),
);

/** Large cities and regions. A name that is well known in two countries, or is a common word, is left out. */
export const PLACES = byWord({
  DE: 'Deutschland Berlin Hamburg München Köln Frankfurt Stuttgart Düsseldorf Leipzig Dortmund Bremen Dresden Hannover Nürnberg Bonn Münster Karlsruhe Mannheim Augsburg Kiel Mainz Erfurt Rostock Kassel Bielefeld Bayern Sachsen Hessen NRW Schwarzwald Allgäu',
  AT: 'Österreich Wien Graz Linz Salzburg Innsbruck Klagenfurt Villach Bregenz Tirol Steiermark Kärnten Vorarlberg Oberösterreich Niederösterreich',
  CH: 'Schweiz Suisse Svizzera Switzerland Zürich Zurich Bern Basel Luzern Winterthur Thun Chur Aarau Genève Geneva Lausanne Neuchâtel Fribourg Lugano Valais Vaud',
  FR: 'France Paris Lyon Marseille Toulouse Nantes Bordeaux Lille Strasbourg Montpellier Rennes Grenoble Dijon Angers Reims Rouen Annecy Bretagne Normandie Provence Alsace',
  BE: 'Belgique België Belgium Bruxelles Brussel Antwerpen Gent Liège Namur Charleroi Leuven Brugge Mechelen',
  NL: 'Nederland Netherlands Amsterdam Rotterdam Utrecht Den_Haag Eindhoven Groningen Tilburg Breda Nijmegen Haarlem Arnhem Zwolle Leiden',
  ES: 'España Spain Madrid Barcelona Valencia Sevilla Zaragoza Málaga Bilbao Murcia Alicante Valladolid Vigo Granada Mallorca Andalucía Galicia Asturias',
  MX: 'México CDMX Monterrey Guadalajara Jalisco Puebla Querétaro Oaxaca Tijuana Cancún Yucatán',
  AR: 'Argentina Buenos_Aires CABA Mendoza',
  CO: 'Colombia Bogotá Medellín Barranquilla',
  CL: 'Chile Valparaíso Providencia',
  PE: 'Perú Lima Arequipa Cusco',
  IT: 'Italia Roma Milano Napoli Torino Firenze Bologna Venezia Verona Genova Palermo Padova Bari Toscana Sicilia',
  PT: 'Portugal Lisboa Coimbra Braga Algarve',
  BR: 'Brasil São_Paulo Janeiro Belo_Horizonte Curitiba Brasília Porto_Alegre Recife Florianópolis',
  GB: 'UK United_Kingdom England Scotland London Manchester Leeds Glasgow Edinburgh Bristol Liverpool Sheffield Cardiff Belfast Nottingham Leicester Brighton Yorkshire Devon Cornwall Sussex Surrey',
  IE: 'Ireland Dublin Galway Limerick Kilkenny',
  US: 'USA United_States New_York Los_Angeles Chicago Houston Dallas Seattle Denver Boston Atlanta Miami Philadelphia Portland Nashville Brooklyn San_Francisco San_Diego California Texas Florida Ohio Oregon Colorado Michigan Arizona Illinois Pennsylvania Minnesota Wisconsin Tennessee Vermont',
  CA: 'Canada Toronto Vancouver Montréal Montreal Québec Ottawa Calgary Edmonton Winnipeg Ontario Alberta British_Columbia',
  AU: 'Australia Sydney Melbourne Brisbane Adelaide Canberra Hobart Queensland Tasmania NSW',
  NZ: 'New_Zealand Auckland Christchurch Dunedin',
  IN: 'India Mumbai Delhi Bengaluru Bangalore Chennai Pune Hyderabad Kolkata',
  ZA: 'South_Africa Johannesburg Cape_Town Durban Pretoria',
});

/** Tax and company numbers, registers and legal forms. */
export const REGISTRATIONS: Record<string, RegExp> = {
  DE: /\bDE ?\d{3} ?\d{3} ?\d{3}\b|\bHR[AB] ?\d{2,6}|\bAmtsgericht\b|\be\. ?V\.|\bgGmbH\b|haftungsbeschränkt/,
  AT: /\bATU ?\d{8}\b|\bFN ?\d{4,6} ?[a-z]\b|\bZVR\b/,
  CH: /\bCHE[- ]?\d{3}\.?\d{3}\.?\d{3}\b/,
  FR: /\bFR ?\d\d ?\d{3} ?\d{3} ?\d{3}\b|\bSIRE[TN]\b|\bRCS (?!Lux)[A-Z]|\b[Ll]oi (?:de )?1901\b/,
  BE: /\bBE ?[01]\d{3}[. ]?\d{3}[. ]?\d{3}\b/,
  NL: /\bNL ?\d{9} ?B\d\d\b|\bK[vV]K\b|\bANBI\b/,
  ES: /\b(?:CIF|NIF):? ?[A-HJ-W]-?\d{7}[\dA-J]\b|\bES[A-Z]\d{8}\b|, S\.L\.| S\.L\.U?/,
  IT: /\bIT ?\d{11}\b|\b(?:P\. ?|Partita )I(?:VA|va)\b/,
  PT: /\bPT ?\d{9}\b|\bNIPC\b|Livro de Reclamações/,
  BR: /\bCNPJ\b/,
  MX: /\bS\.A\. de C\.V\.|\bRFC:? [A-Z]{3,4}\d{6}/,
  AR: /\bCUIT\b/,
  PL: /\bPL ?\d{10}\b|\b(?:REGON|KRS)\b/,
  GB: /\bGB ?\d{3} ?\d{4} ?\d\d\b|[Rr]egistered in (?:England|Scotland)|Companies House|Gas Safe|\bOfsted\b|\bNHS\b/,
  IE: /\bIE ?\d{7}[A-Z]{1,2}\b|[Rr]egistered in Ireland|\bRCN:? \d{8}/,
  US: /\b501 ?\(c\) ?\(?\d|\bEIN:? \d\d-\d{7}|Member FDIC|\bNMLS\b/,
  AU: /\bA[BC]N:? \d{2,3} ?\d{3} ?\d{3}/,
  IN: /\bGSTIN\b|\bPvt\.? Ltd/,
};

/** The euro and the bare dollar belong to many countries. */
export const CURRENCIES: Record<string, RegExp> = {
  GB: /£ ?\d/,
  CH: /\bCHF\b/,
  BR: /R\$ ?\d/,
  MX: /\bMXN\b/,
  CA: /\bCA?\$ ?\d|\d CAD\b/,
  AU: /\bAU?\$ ?\d|\bAUD\b/,
  NZ: /\bNZ[$D]/,
  IN: /₹/,
  PL: /\d ?zł/,
  CZ: /\d ?Kč/,
  SE: /\bSEK\b/,
  DK: /\bDKK\b/,
  NO: /\bNOK\b/,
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
  ['PT', /\b\d{4}-\d{3},? [A-ZÉ]/, 'pt'],
  ['BR', /\b\d{5}-\d{3}\b/, 'pt'],
  ['DE', /(?:[,·|•] |\n|D-)\d{5} [A-ZÄÖÜ][a-zäöü]/, 'de'],
  ['FR', /(?:[,·|•–-] |\n)\d{5} [A-ZÉ][a-zA-Zéè]/, 'fr'],
  ['IT', /(?:[,·|•–-] |\n)\d{5} [A-Z][a-z]/, 'it'],
  ['MX', /\bCol(?:\.|onia) [A-Z][^\n]{2,60}\b\d{5}\b/, 'es'],
  ['ES', /(?<!Col(?:\.|onia) [^\n]{2,60})(?:[,·|•–-] |\n)(?:[0-4]\d|5[0-2])\d{3},? [A-ZÁ]/, 'es'],
];
