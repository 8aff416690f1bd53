import type { Vocabulary } from '../topics.ts';

export const en: Vocabulary = {
  neutral: `
    my-account legal-notice legal-information privacy-policy terms-of-service health-and-safety
    all-rights-reserved of-course bank-holiday bank-transfer personal-data personal-information real-time
    social-media team-member team-building search-engine cookie-policy sales-tax family-run
    state-of-the-art first-class world-class best-practice press-release our-story`,
  selling: `
    add-to-cart add-to-basket add-to-bag free-shipping shop-now online-shop online-store shop-all
    free-uk-delivery shopping-cart shopping-bag
    | cart basket checkout shipping returns in-stock sold-out out-of-stock wishlist bestseller best-seller
    new-arrival free-delivery buy-now dispatch dispatched size-guide shop sale track-order`,
  retail: `
    boutique retailer bookshop bookstore florist jeweller jeweler jewellery jewelry supermarket grocery
    grocer gift-shop hardware-store garden-centre garden-center pet-shop pet-store toy-shop bike-shop
    record-store furniture-store department-store farm-shop our-shop our-store antiques clothing apparel
    footwear homeware menswear womenswear stationery
    | store gift furniture toy shoe dress fashion accessory collection bouquet flower candle handmade
    stockist in-store showroom brand voucher outlet sofa mattress necklace earring product shopping browse`,
  'food-drink': `
    restaurant cafe bistro brasserie pizzeria trattoria bakery patisserie brewery winery vineyard
    distillery caterer catering pub diner steakhouse takeaway takeout taproom coffee-shop coffee-house
    food-truck recipe cuisine book-a-table reserve-a-table sushi taqueria deli butcher gastropub eatery
    cocktail-bar wine-bar sourdough baking cooking food-blog our-menu view-menu wine-list bakehouse
    roastery smokehouse
    | food lunch dinner brunch breakfast dish dessert starter appetizer chef kitchen wine beer ale
    cocktail coffee espresso pizza pasta burger taco bread cake pastry grill bbq vegan vegetarian dining
    delicious ingredient tasting roast flavour flavor soup salad chicken curry noodle oven baked bake cook
    reservation seasonal seafood steak pint lager`,
  'travel-lodging': `
    hotel hostel motel guesthouse guest-house bed-and-breakfast b-b resort campsite campground glamping
    holiday-cottage holiday-home holiday-park vacation-rental self-catering travel-agency travel-agent
    tour-operator guided-tour walking-tour safari cruise itinerary backpacking travel-blog tourism per-night
    our-rooms check-availability book-your-stay a-night half-board country-house-hotel double-room
    | travel traveller traveler travelling trip tour holiday vacation accommodation room suite guest stay
    night check-in check-out lodge inn cabin cottage destination beach excursion flight en-suite getaway
    hiking adventure sleeps backpack hike sightseeing island bedrooms visa abroad`,
  health: `
    dentist dental dentistry orthodont* doctor physician clinic hospital medical physiother*
    physical-therapy chiropract* osteopath* pharmacy pharmacist psycholog* psychother* psychiatr*
    counselling counseling therapist veterinar* vet optician optometr* pediatric* paediatric* dermatolog*
    podiatr* midwife acupuncture care-home nursing-home home-care healthcare family-medicine urgent-care
    gp dietitian audiolog* patient
    | health treatment therapy medicine pain injury surgery prescription diagnosis symptom nurse teeth
    implant vaccination rehabilitation anxiety appointment dr nhs wellbeing`,
  'beauty-fitness': `
    salon hairdress* barber barbershop hair-stylist haircut beautician spa manicure pedicure facial waxing
    gym fitness yoga pilates crossfit personal-trainer personal-training tattoo balayage lash beauty makeup
    make-up massage cut-and-finish blowout brow-lamination gel-nails bootcamp
    | hair nail brow skincare skin stylist workout strength wellness beard shave blow-dry highlights cardio
    hiit vinyasa piercing studio relax foils fringe patch-test`,
  legal: `
    lawyer attorney solicitor barrister law-firm law-office notary litigation conveyancing probate
    legal-advice legal-service family-law employment-law criminal-defense criminal-defence personal-injury
    estate-planning practice-area immigration-law no-win-no-fee legal-team
    | law legal divorce court counsel dispute custody wills llp claim compensation trial settlement lawsuit
    accident injury verdict case-review`,
  finance: `
    accountant accounting accountancy bookkeep* cpa insurance mortgage financial-planning financial-adviser
    financial-advisor financial-planner wealth-management credit-union bank banking tax-return
    tax-preparation investment asset-management lender personal-finance fiduciary retirement-planning
    financial-advice underwritten underwriter policyholder
    | tax payroll loan pension retirement savings finance financial invest investing investor audit credit
    fund wealth insurer premium interest-rate broker self-assessment checking 401-k ira apr excess policies
    deductible cover`,
  'real-estate': `
    real-estate realtor realty estate-agent estate-agency letting-agent letting property-management
    homes-for-sale property-for-sale apartment-for-rent landlord sale-agreed free-valuation
    chartered-surveyor
    | property valuation tenant bedroom listing rent lease leasing apartment condo buyer seller sq-ft sqft
    for-sale to-let mls neighborhood semi-detached detached viewing auctioneer acre sq-m`,
  'trades-construction': `
    plumber plumbing electrician roofer roofing builder contractor construction carpent* joiner joinery hvac
    landscap* remodel* renovation plaster* bricklay* locksmith handyman scaffold* architect decorator
    tree-surgeon glazing loft-conversion air-conditioning boiler paving fencing flooring masonry gardener
    lawn-care heating-engineer gas-safe stonemason painting-and-decorating solar-panel heat-pump
    electrical-contractor
    | heating electrical roof gutter drain leak rewire rewiring bathroom extension install installation
    repair tiling painting concrete insulation patio driveway furnace solar building architecture insured
    call-out estimate tiler decking joist wiring workmanship inverter installer`,
  automotive: `
    auto-repair car-repair car-dealer dealership used-car mechanic mot tyre tire body-shop bodyshop
    car-wash automotive motorcycle oil-change test-drive car-servicing car-rental car-hire auto-parts
    classic-car pre-owned
    | car vehicle auto garage brake engine clutch exhaust transmission motor suv diagnostics servicing
    mileage detailing towing ford toyota bmw volkswagen honda trade-in`,
  manufacturing: `
    manufactur* machining cnc fabrication foundry injection-moulding injection-molding sheet-metal
    precision-engineering oem toolmak* extrusion stamping machinery forging casting production-line
    | industrial factory production steel aluminium aluminum plastic component tolerance welding milling
    turning iso-9001 prototype assembly tooling valve pump hydraulic packaging alloy engineering plant
    machine supplier capacity`,
  'transport-logistics': `
    logistics freight haulage trucking courier removals mover moving-company warehousing taxi
    airport-transfer coach-hire forwarding chauffeur customs-clearance self-storage limousine fcl lcl
    ocean-freight shipping-line
    | transport transportation cargo pallet fleet shipment warehouse supply-chain truck container parcel
    distribution driver fulfilment fulfillment moving ltl storage port customs vessel`,
  'software-it': `
    software saas api managed-it it-support it-service it-consulting cybersecurity cyber-security devops
    web-hosting open-source programming programmer developer sdk kubernetes linux app-development javascript
    python machine-learning free-trial no-credit-card book-a-demo request-a-demo start-for-free integrations
    command-line self-hosted app-store web-development compiler postgres*
    | cloud app platform integration dashboard server database code github automation hosting backup network
    data analytics ai deploy workflow documentation docs demo microsoft-365 helpdesk computer tech
    technology rust typescript backend engineer frontend encryption sync plugin npm changelog features
    log-in browser open-api`,
  'marketing-design': `
    marketing advertising branding seo web-design website-design graphic-design graphic-designer
    design-studio design-agency creative-agency digital-agency public-relations copywrit* ppc brand-identity
    brand-strategy pr-agency interior-design visual-identity social-media-management paid-media ux-design
    google-ads art-direction lead-generation rebrand*
    | agency design designer brand logo campaign creative content ux case-study portfolio illustration
    typography conversion website leads identity naming ads`,
  'business-services': `
    consultancy management-consulting consulting recruitment recruiter staffing translation translator
    cleaning-service commercial-cleaning office-cleaning janitorial security-guard security-service
    coworking virtual-assistant outsourcing executive-search facilities-management facility-management
    human-resources executive-coaching business-coaching printing pest-control timesheet temp-agency
    recruitment-agency
    | consultant cleaning cleaner hr candidate employer interpreting strategy leadership advisory coaching
    talent compliance transformation management operations workforce hiring temporary vacancy placement`,
  education: `
    school university college academy kindergarten preschool nursery daycare childcare tutor tutoring
    tuition curriculum admissions undergraduate driving-school driving-lesson montessori e-learning pupil
    headteacher language-school
    | student course learn learning lesson teacher teaching education exam campus faculty degree enrol
    enroll enrolment enrollment classroom training scholarship term-dates ofsted parent gcse study`,
  'news-media': `
    newspaper magazine journalism journalist breaking-news local-news radio podcast newsroom gazette
    herald tribune obituary broadcaster headlines
    | news editor editorial opinion politics reporter column columnist weather episode subscriber
    subscribe advertise interview daily weekly edition correspondent listen-live`,
  'arts-entertainment': `
    theatre theater museum art-gallery cinema orchestra choir band musician artist photograph* festival
    concert exhibition sculpt* painter novelist album comedy opera ballet escape-room box-office filmmaker
    illustrator poetry songwriter dj video-game board-game playhouse webcomic
    | music art gallery film movie ticket tour-dates gig song stage performance painting novel author poem
    dance jazz game gaming entertainment portrait drawing book fiction what-s-on comic sketch`,
  'sports-clubs': `
    football soccer rugby cricket tennis golf hockey basketball baseball volleyball athletics rowing
    sailing swimming cycling badminton netball judo karate martial-arts sports-club running-club fc
    fixture triathlon marathon lacrosse softball
    | club sport league match tournament championship coach player junior season squad training race
    clubhouse pitch runner running regatta cup`,
  'charity-community': `
    charity food-bank food-pantry volunteer humanitarian animal-shelter animal-rescue homeless*
    community-centre community-center fundrais* rotary neighborhood-association residents-association
    mutual-aid
    | donate donation community poverty refugee shelter rescue adopt foster hunger vulnerable supporter
    conservation advocacy impact get-involved relief`,
  religion: `
    church parish mosque synagogue worship sermon congregation bible gospel diocese chapel buddhis*
    islamic baptist methodist lutheran presbyterian eucharist shabbat rabbi imam pastor sunday-school
    gurdwara jesus
    | prayer faith god christ christian catholic mass temple ministry baptism holy spiritual rev
    fellowship torah quran`,
  'public-administration': `
    city-council town-council parish-council county-council borough-council district-council city-hall
    town-hall municipality mayor councillor council-tax ministry-of city-clerk town-clerk county-clerk
    public-works embassy official-government board-of-commissioners township planning-application
    bin-collection
    | council government municipal resident permit ordinance election agenda minutes department city-of
    town-of county zoning public-notice citizen recycling police federal`,
  BUSINESS: `
    ltd llc inc plc llp pty get-a-quote request-a-quote free-quote free-estimate our-clients our-customers
    free-consultation book-a-demo hire-me price-list pvt free-trial
    | pricing price client customer our-services company testimonial book-now book-online quote career
    per-month vat business freelance family-owned rates booking commission advertise fees enquiry plans`,
  PERSONAL: `
    personal-blog personal-website personal-site personal-homepage my-blog my-personal my-hobby
    my-spare-time my-free-time i-write-about our-wedding family-tree hobby-site this-blog my-corner
    my-name-is i-blog my-garden my-collection
    | about-me i-m i-am my myself hobby blog cv resume diary journal my-wife my-husband my-kids my-life
    musings thoughts posted comment guestbook i-ve rsvp phd i-love i-was archive retired posts i-started
    i-have`,
  NONPROFIT: `
    nonprofit non-profit not-for-profit registered-charity charity-number 501-c volunteer-run trustee
    become-a-member donate ngo community-interest-company registered-scottish-charity
    | volunteer donation association foundation society committee membership member club agm charity
    our-mission amateur university support-us contributor sponsor`,
  GOVERNMENT: `
    public-school state-school school-district public-library community-school local-authority
    government-agency
    | board-of-education superintendent freedom-of-information`,
  PARKED: `
    domain-is-for-sale domain-for-sale domain-is-parked domain-has-been-registered
    domain-was-recently-registered domain-parking make-an-offer-on-this-domain sponsored-listings
    domain-owner
    | related-searches make-an-offer`,
};
