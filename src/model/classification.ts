export const SITE_TYPES = ['BUSINESS', 'PERSONAL', 'NONPROFIT', 'GOVERNMENT', 'PARKED', 'UNKNOWN'] as const;
export type SiteType = (typeof SITE_TYPES)[number];

export const SITE_TYPE_MEANINGS: Record<SiteType, string> = {
  BUSINESS: 'A firm, practice or freelancer that earns money.',
  PERSONAL: "A private person's blog, hobby, family page or CV.",
  NONPROFIT: 'A charity, club, congregation, association or university.',
  GOVERNMENT: 'A public authority, at any level.',
  PARKED: 'A name that is parked or for sale.',
  UNKNOWN: 'The page does not tell.',
};

/** What a site is about, or its owner does. Names are stable: add to them, never rename one. */
export const CATEGORY_MEANINGS = {
  retail: 'Shops that sell goods, online or not, whatever the goods.',
  'food-drink': 'Restaurants, cafés, bars, bakeries, caterers, breweries, wineries and cooking.',
  'travel-lodging': 'Hotels, holiday lets, campsites, tours and travel.',
  health: 'Doctors, dentists, therapists, pharmacies, care and vets.',
  'beauty-fitness': 'Hair, beauty, spas, gyms and yoga.',
  legal: 'Lawyers and notaries.',
  finance: 'Banks, insurance, investment, accounting and tax.',
  'real-estate': 'Selling, letting and managing property.',
  'trades-construction': 'Builders, architects, plumbers, electricians, gardeners and other trades.',
  automotive: 'Vehicles: dealers, garages and their like.',
  manufacturing: 'Makers of industrial goods, parts and machines.',
  'transport-logistics': 'Freight, couriers, removals, taxis and coaches.',
  'software-it': 'Software, hosting and IT services.',
  'marketing-design': 'Advertising, web and graphic design, and PR.',
  'business-services': 'Consulting, recruitment, translation, cleaning, security and office services.',
  education: 'Schools, universities, nurseries, courses and tuition.',
  'news-media': 'Newspapers, magazines, broadcasters and podcasts.',
  'arts-entertainment': 'Music, theatre, film, museums, art, photography, books and games.',
  'sports-clubs': 'Sports, and their clubs.',
  'charity-community': 'Charities, and community and volunteer groups.',
  religion: 'Congregations and faith.',
  'public-administration': 'Councils, ministries and agencies.',
  unknown: 'The page does not tell, or fits none of these.',
} as const;
export type Category = keyof typeof CATEGORY_MEANINGS;
export const CATEGORIES = Object.keys(CATEGORY_MEANINGS) as Category[];

export const MAX_TAGS = 8;

export interface Verdict {
  siteType: SiteType;
  /** Null for a parked page. */
  category: Category | null;
  tags: string[];
  evidence: string[];
}
