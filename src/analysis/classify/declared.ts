import type { Clue } from './scores.ts';
import type { Topic } from './topics.ts';

type Rules = [topic: Topic, points: number, pattern: RegExp][];

// prettier-ignore
const SCHEMA_TYPES: Rules = [
  ['retail', 10, /(?<!AutoParts)Store$|^(?:Florist|ShoppingCenter)$/],
  ['selling', 3, /^(?:Product|ProductGroup|OnlineStore)$/],
  ['food-drink', 12, /Restaurant$|^(?:FoodEstablishment|Bakery|BarOrPub|Brewery|CafeOrCoffeeShop|Distillery|IceCreamShop|Winery|Recipe)$/],
  ['travel-lodging', 12, /^(?:LodgingBusiness|Hotel|Hostel|Motel|Resort|BedAndBreakfast|Campground|VacationRental|TravelAgency|TouristTrip|TouristInformationCenter)$/],
  ['health', 12, /^Medical(?:Business|Clinic|Organization)|^(?:Dentist|Physician|Hospital|Pharmacy|Optician|Physiotherapy|VeterinaryCare)$/],
  ['beauty-fitness', 12, /Salon$|^(?:HealthAndBeautyBusiness|DaySpa|HealthClub|ExerciseGym|TattooParlor)$/],
  ['legal', 12, /^(?:LegalService|Attorney|Notary)$/],
  ['finance', 12, /^(?:FinancialService|AccountingService|BankOrCreditUnion|InsuranceAgency)$/],
  ['real-estate', 12, /^RealEstate/],
  ['trades-construction', 12, /Contractor$|^(?:HomeAndConstructionBusiness|Electrician|HVACBusiness|HousePainter|Locksmith|Plumber)$/],
  ['automotive', 12, /^Auto(?:motive|Body|Dealer|Parts|Rental|Repair|Wash)|^Motorcycle|^TireShop$/],
  ['transport-logistics', 12, /^(?:MovingCompany|TaxiService|Airline|SelfStorage)$/],
  ['software-it', 9, /^(?:Software|Web)Application$|^SoftwareSourceCode$/],
  ['business-services', 12, /^EmploymentAgency$/],
  ['education', 12, /[sS]chool$|^(?:EducationalOrganization|CollegeOrUniversity|ChildCare)$/],
  ['news-media', 12, /^(?:NewsMediaOrganization|Newspaper|Periodical|RadioStation|TelevisionStation|PodcastSeries)$/],
  ['news-media', 4, /NewsArticle$/],
  ['arts-entertainment', 12, /Theater$|^(?:Museum|ArtGallery|EntertainmentBusiness|AmusementPark|ComedyClub|NightClub|Festival|(?:Music|Theater|Dance|Performing)Group|MusicVenue)$/],
  ['sports-clubs', 10, /^(?:Sports(?:Club|Team|Organization)|GolfCourse|TennisComplex)$/],
  ['charity-community', 8, /^(?:NGO|AnimalShelter)$/],
  ['religion', 12, /(?:Church|Temple)$|^(?:PlaceOfWorship|Mosque|Synagogue)$/],
  ['public-administration', 12, /^Government|^(?:CityHall|Courthouse|Embassy|PoliceStation)$/],
  ['NONPROFIT', 10, /^(?:NGO|CollegeOrUniversity)$/],
  ['BUSINESS', 5, /(?:Business|Store)$|^(?:Corporation|ProfessionalService)$/],
  ['PERSONAL', 2, /^(?:Person|Blog|ProfilePage)$/],
];

// prettier-ignore
const TECHNOLOGIES: Rules = [
  ['selling', 6, /^(?:Shopify|Magento|PrestaShop|Shopware|BigCommerce|OpenCart|OXID eShop|JTL.Shop|Gambio|VTEX|Salesforce Commerce Cloud)$/i],
  // Themes bring these along to sites that sell nothing.
  ['selling', 3, /^(?:WooCommerce|Ecwid)$/i],
  ['food-drink', 6, /^(?:OpenTable|Resy|TheFork|Zenchef|BentoBox|ChowNow|GloriaFood|Quandoo)$/i],
  ['travel-lodging', 6, /^(?:Cloudbeds|SiteMinder|Mews|Lodgify|Smoobu|Beds24|FareHarbor)$/i],
  ['health', 6, /^(?:Doctolib|Zocdoc|Jameda)$/i],
  ['beauty-fitness', 6, /^(?:Mindbody|Booksy|Fresha|Treatwell|Vagaro|Planity)$/i],
  ['education', 6, /^(?:Moodle|Teachable|Thinkific|LearnDash)$/i],
  ['NONPROFIT', 5, /^(?:Donorbox|GiveWP|Classy|CiviCRM|HelloAsso|Fundraise Up)$/i],
  ['public-administration', 6, /^(?:GOV\.UK \w+|USWDS|CivicPlus|govCMS)$/i],
  ['PERSONAL', 2, /^(?:Blogger|Jekyll|Hugo|Hexo|Tumblr)$/i],
];

// prettier-ignore
const SUFFIXES: Rules = [
  ['public-administration', 20, /\.(?:gov|mil|(?:gov|gouv|gob|govt|gv|go)\.[a-z]{2}|gc\.ca|admin\.ch|bund\.de)$/],
  ['education', 12, /\.(?:edu|(?:edu|ac|sch)\.[a-z]{2}|school)$/],
  ['NONPROFIT', 6, /\.(?:edu|ac\.[a-z]{2}|ngo|ong|asso\.fr|charity|church)$/],
  ['NONPROFIT', 2, /\.org(?:\.[a-z]{2})?$/],
  ['PERSONAL', 3, /\.(?:name|me|blog|(?:github\.io|blogspot\.com|wordpress\.com|neocities\.org))$/],
];

function cluesBy(rules: Rules, source: Clue['source'], names: string[]): Clue[] {
  return rules.flatMap(([topic, points, pattern]) => {
    const name = names.find((candidate) => pattern.test(candidate));
    if (name === undefined) return [];
    return { topic, points, source, text: source === 'suffix' ? (pattern.exec(name)?.[0] ?? '') : name };
  });
}

/** What a site's name, structured data and technologies say, in any language. */
export function declaredClues(host: string, schemaTypes: string[], technologies: string[]): Clue[] {
  return [
    ...cluesBy(SUFFIXES, 'suffix', [host]),
    ...cluesBy(SCHEMA_TYPES, 'schema', schemaTypes),
    ...cluesBy(TECHNOLOGIES, 'technology', technologies),
  ];
}
