import type { Subject, Topic } from './topics.ts';

/** What a page is compared with. These read like home pages, which the taxonomy's definitions do not. */
// prettier-ignore
export const SUBJECT_DESCRIPTIONS: Record<Subject, string[]> = {
  retail: ['Online shop: buy our products, add to cart, free shipping and returns.', 'A store selling clothes, gifts, books, flowers, furniture and other goods.'],
  'food-drink': ['Restaurant, café or bar: see our menu of dishes and wines and book a table.', 'Bakery, brewery, winery or caterer. Recipes, cooking and baking.'],
  'travel-lodging': ['Hotel, guest house or campsite: book a room and stay the night, breakfast included.', 'Travel, holidays, guided tours and trips around the world.'],
  health: ['Medical clinic: doctors, dentists and therapists treat patients. Book an appointment.', 'Pharmacy, physiotherapy, nursing care or veterinary practice.'],
  'beauty-fitness': ['Hair and beauty salon: haircuts, colour, facials, nails and massage.', 'Gym and yoga studio: fitness classes and personal training.'],
  legal: ['Law firm: our lawyers give legal advice and represent you in court.', 'Attorneys and notaries: claims, compensation, divorce and inheritance.'],
  finance: ['Bank loans, mortgages, credit, investment and retirement planning.', 'Accountants and tax advisers: bookkeeping and payroll.', 'Insurance policies: get covered and make a claim.'],
  'real-estate': ['Estate agency: houses and apartments for sale and rent, property valuation and management.'],
  'trades-construction': ['Builders, roofers, carpenters and architects: construction, renovation and landscaping.', 'Plumbers and electricians install and repair heating, wiring and solar panels.'],
  automotive: ['Car dealer: new and used vehicles for sale.', 'Garage: car and motorcycle repair, servicing and tyres.'],
  manufacturing: ['Manufacturer: our factory produces industrial parts, machines and materials.'],
  'transport-logistics': ['Freight, shipping and logistics: we transport cargo by truck, sea and air.', 'Removals, couriers, taxis and coach hire.'],
  'software-it': ['Software app: features, integrations, pricing plans and a free trial.', 'IT services, hosting, programming and open source code.'],
  'marketing-design': ['Marketing agency: advertising campaigns, SEO and social media that bring you customers.', 'Creative studio: branding, graphic design and web design.'],
  'business-services': ['Consulting and recruitment agency: we advise companies and find their staff.', 'Office cleaning, security guards and facility services for companies.', 'Translation and interpreting services.'],
  education: ['School, university or nursery: students, teachers and admissions.', 'Courses, lessons and tutoring: learn and pass your exam.'],
  'news-media': ['Newspaper, magazine, radio or podcast: latest news, politics, reports and opinion.'],
  'arts-entertainment': ['Theatre, cinema, concerts and live music: shows and tickets.', 'Museum, gallery or artist: painting, drawing, photography, novels and games.'],
  'sports-clubs': ['Sports club: teams, matches, league results and training.', 'Running, cycling, swimming and racing.'],
  'charity-community': ['Charity: donate or volunteer to help people in need and our community.', 'Animal rescue and nature conservation.'],
  religion: ['Church, mosque or temple: worship, prayer and faith in God.'],
  'public-administration': ['Town council or government ministry: public services for citizens, permits, the mayor.'],
};

// prettier-ignore
export const OWNER_DESCRIPTIONS = {
  BUSINESS: ['Our company offers professional services and products to customers. See our prices and contact us.'],
  PERSONAL: ['My personal blog, where I write about my life, my hobby and my family.'],
  NONPROFIT: ['We are a non-profit association of members and volunteers. Join us or donate.'],
  GOVERNMENT: ['Official website of a public authority, run by the state or the municipality.'],
} satisfies Partial<Record<Topic, string[]>>;
