/** Words, institutions and services that mark one country's use of a shared language. Written for lower-case text. */
const WORDING: Record<string, Record<string, string>> = {
  en: {
    US: 'zip code|attorneys?|realtors?|medicaid|401\\(k\\)|usps|irs|llc|school district|licensed (?:and|&) insured|nationwide shipping|(?:all )?50 states|lower 48|contiguous|memorial day|labor day|hoa|dmv|usda|k-12',
    GB: 'royal mail|council tax|gift aid|gcses?|a-levels?|sixth form|mot test|mots|dbs|isas?|high street|parish council|borough council|stamp duty|lettings|british',
    IE: 'an post|eircode|leaving cert|junior cert|gaa|garda|seai|irish|32 counties|fáilte',
    CA: 'canadian|canadians|interac|rrsp|tfsa|hst|postes canada',
    AU: 'australian|australians|aussie|auspost|superannuation|bulk bill(?:ing|ed)|tradies?|traditional (?:owners|custodians)|centrelink',
    NZ: 'kiwisaver|kiwis|kia ora|whānau|ncea|tamariki',
    IN: 'lakhs?|crores?|upi|aadhaar|pincode|pan-india',
    ZA: 'south african|load.?shedding|braai|matric|medical aid|bakkies?',
    KE: 'm-pesa|kenyan',
    NG: 'nigerian|naira',
    SG: 'hdb|paynow|cpf',
    PH: 'gcash|barangay|filipino',
  },
  de: {
    DE: 'deutschlandweit|bundesweit|abitur|ihk|handwerkskammer|kfw|bafa|bafög|landkreis|kassenpatienten|ust-idnr|heilpraktiker(?:in)?',
    AT: 'jänner|heuer|ordination|wahlarzt|wahlärztin|jause|heuriger?|marillen?|erdäpfel|wko|ögk|landesgericht|österreichweit|österreichischen?|marktgemeinde',
    CH: 'schweizer|schweizweit|offerten?|velos?|twint|kantons?|kantonalen?|ahv|spitex|znüni|apéro|grüezi|efz|coiffeur',
  },
  fr: {
    FR: 'colissimo|métropolitaine|cpf|urssaf|cnil|maprimerénov|rge|préfecture|carte vitale|sécurité sociale|décennale|mairie|lycée',
    BE: 'belges?|wallon(?:ne)?s?|bruxellois(?:es?)?|asbl|tvac|htva|bancontact|bpost|gsm|bourgmestre|cpas',
    CH: 'suisses|romande?s?|twint|vaudoise?s?|genevoise?s?|valaisan(?:ne)?s?|cantonale?|natel|lamal',
    CA: 'québécoise?s?|canadien(?:ne)?s?|infolettre|magasiner|magasinez|soumission|cégep|tvq|sans frais|clavardage',
    MA: 'marocaine?s?|dirhams?',
  },
  es: {
    ES: 'bizum|península|irpf|ayuntamiento|autónomos|lopd|lssi|vosotros|vuestr[oa]s?|comunidad autónoma',
    MX: 'mexican[oa]s?|oxxo|spei|imss|infonavit|meses sin intereses|aviso de privacidad|toda la república|refacciones',
    AR: 'argentin[oa]s|obras sociales|monotributo|monotributistas?|botón de arrepentimiento|cuotas sin interés',
    CO: 'colombian[oa]s?|pqrs?|pqrsf|nequi|daviplata|dian|invima|habeas data',
    CL: 'chilen[oa]s?|webpay|fonasa|isapres?|chilexpress|sence',
    PE: 'peruan[oa]s?|yape|plin|sunat|igv',
    UY: 'uruguay[oa]s?|brou|abitab|redpagos',
    EC: 'ecuatorian[oa]s?|iess',
  },
  pt: {
    BR: 'pix|boleto|frete|cpf|cep|contato|equipe|cadastre-se|brasileir[oa]s?|sem juros|aluguel',
    PT: 'mb way|multibanco|portes|telemóvel|contactos?|equipa|morada|freguesia|concelho|ctt|rede fixa nacional',
  },
  nl: {
    NL: 'ideal|postnl|zzp|mkb|hbo|mbo|vmbo|havo|makelaar|zorgverzekering|pinnen|belastingdienst',
    BE: 'bancontact|bpost|vlaamse?|belgische?|gsm|kmo|immo|mutualiteit|ocmw|zaakvoerder|erelonen',
  },
};

/** By language, each country's pattern. */
export const WORDING_BY_LANGUAGE = new Map(
  Object.entries(WORDING).map(([language, byCountry]) => [
    language,
    Object.entries(byCountry).map(
      ([country, words]) => [country, new RegExp(`(?<![a-zà-ÿ])(?:${words})(?![a-zà-ÿ])`, 'g')] as const,
    ),
  ]),
);
