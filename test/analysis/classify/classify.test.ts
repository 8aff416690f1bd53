import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classifyPage } from '../../../src/analysis/classify/classify.ts';
import { readChatReply } from '../../../src/analysis/classify/model-chat.ts';
import { CATEGORIES, MAX_TAGS, SITE_TYPES } from '../../../src/model/classification.ts';
import { htmlDocument } from '../../../testnet/handlers.ts';

function verdict(language, title, body, { url = 'https://site.test/', technologies = [] as string[] } = {}) {
  const html = Buffer.from(htmlDocument(title, body, '', language));
  return classifyPage({ url, headers: {}, body: html, isParked: false }, technologies)!.verdict;
}

// prettier-ignore
test.for([
  ['en', 'Hart & Sons', 'Emergency plumbers. Boilers serviced, leaks fixed. Get a quote.', 'BUSINESS', 'trades-construction'],
  ['en', 'Scheduling software for dentists', 'Patients book online. Start a free trial. Pricing. API.', 'BUSINESS', 'software-it'],
  ['en', 'Ridge coffee', 'Espresso and filter coffee. Free shipping. <button>Add to cart</button> Checkout', 'BUSINESS', 'retail'],
  ['en', 'Crumbs', "About me: I'm a nurse, and this blog holds my recipes. Sourdough, cakes and soups.", 'PERSONAL', 'food-drink'],
  ['en', 'Eastside Food Bank', 'Volunteer or donate. Registered charity.', 'NONPROFIT', 'charity-community'],
  ['en', 'Ashby Parish Council', 'Councillors, agendas and minutes.', 'GOVERNMENT', 'public-administration'],
  ['en', 'Oakfield Primary School', 'Our pupils, the curriculum and term dates. Headteacher. Ofsted.', 'UNKNOWN', 'education'],
  ['de', 'Kinderzahnarztpraxis am Park', 'Jetzt Termin vereinbaren. Unsere Sprechzeiten.', 'BUSINESS', 'health'],
  ['de', 'TSV Au e.V.', 'Fußballabteilung, Jugendmannschaften und Vorstand.', 'NONPROFIT', 'sports-clubs'],
  ['de', 'Gemeinde Au', 'Rathaus, Bürgerservice und Gemeinderatssitzungen. Kindergarten.', 'GOVERNMENT', 'public-administration'],
  ['de', 'Kirchengemeinde Au', 'Gottesdienste, Taufen und Seelsorge.', 'NONPROFIT', 'religion'],
  ['en', 'Weber', 'Rechtsanwälte für Arbeitsrecht. Kanzlei.', 'BUSINESS', 'legal'],
  ['fr', 'Cabinet Morel, avocates', 'Droit du travail et divorces. Mentions légales.', 'BUSINESS', 'legal'],
  ['fr', "Chambres d'hôtes du Lac", 'Votre séjour, petit-déjeuner compris.', 'BUSINESS', 'travel-lodging'],
  ['es', 'Inmobiliaria Sol', 'Pisos y chalets en alquiler. Aviso legal.', 'BUSINESS', 'real-estate'],
  ['it', 'Rossi Autotrasporti srl', 'Logistica e magazzini.', 'BUSINESS', 'transport-logistics'],
  ['nl', 'Kapsalon Els', 'Knippen en kleuren. Prijzen.', 'BUSINESS', 'beauty-fitness'],
  ['pt', 'Silva Contabilidade', 'Impostos para empresas.', 'BUSINESS', 'finance'],
  ['ja', '店', '<script type="application/ld+json">{"@type":"AutoRepair"}</script>', 'BUSINESS', 'automotive'],
  ['it', 'sito.test', 'Questo dominio è in vendita', 'PARKED', null],
  ['en', 'Coming soon', 'Legal notice. Privacy policy.', 'UNKNOWN', 'unknown'],
  ['en', 'Welcome to nginx!', 'The web server software is installed. Linux documentation.', 'UNKNOWN', 'unknown'],
  ['en', 'Home', 'Plumbers, roofers. Dentists, doctors.', 'UNKNOWN', 'unknown'],
  ['en', 'Home', 'Hotels, hostels and campsites trust our accountants.', 'BUSINESS', 'finance'],
  ['en', 'Oakfield School', 'A state school. Pupils and term dates. Our local authority.', 'GOVERNMENT', 'education'],
])('%s: %s', ([language, title, body, siteType, category]) => {
  expect(verdict(language, title, body)).toMatchObject({ siteType, category });
});

test('technologies and suffixes count, and are named as evidence', () => {
  const shop = verdict('en', 'Nook', 'Cart. Shipping. Returns.', { technologies: ['Shopify'] });
  expect(shop).toMatchObject({ category: 'retail', tags: ['online shop'] });
  expect(shop.evidence).toContain('technology: Shopify');
  expect(verdict('en', 'Parks', '', { url: 'https://parks.gov.uk/' }).siteType).toBe('GOVERNMENT');
});

test('any page gets a verdict from the taxonomy', () => {
  const word = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('hotel', '<h1>', 'constructor', '__proto__'),
  );
  const property = fc.property(fc.constantFrom('en', 'de', 'xx', ''), fc.array(word), (language, words) => {
    const { siteType, category, tags } = verdict(language, words[0], words.join(' '));
    expect(SITE_TYPES).toContain(siteType);
    expect(CATEGORIES).toContain(category);
    expect(tags.length).toBeLessThanOrEqual(MAX_TAGS);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

const reply = (content) => JSON.stringify({ choices: [{ message: { content } }] });

test("a model's answer is unwrapped, and its tags are sifted", () => {
  const answer = '{"siteType":"business","category":"Food Drink","tags":["Pizza","pizza","<b>",3,"=1+1"]}';
  expect(readChatReply(reply(`<think>{}</think>\`\`\`json\n${answer}\n\`\`\``))).toMatchObject({
    siteType: 'BUSINESS',
    category: 'food-drink',
    tags: ['pizza'],
  });
});

test('no other reply is taken for an answer', () => {
  const answer = fc
    .record({ siteType: fc.constant('BUSINESS'), category: fc.jsonValue() })
    .map(JSON.stringify);
  const bodies = fc.oneof(fc.string(), fc.json(), fc.jsonValue().map(reply), answer.map(reply));
  fc.assert(
    fc.property(bodies, (body) => readChatReply(body) === null),
    { seed: 1 },
  );
});
