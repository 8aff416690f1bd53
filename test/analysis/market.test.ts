import { expect, test } from 'vitest';
import { marketOf } from '../../src/analysis/market.ts';
import { readHomePage } from '../../src/analysis/page/read-page.ts';
import { htmlDocument } from '../../testnet/handlers.ts';

test.for([
  ['a.de', 'en', '', 'DE'],
  ['a.co.uk', 'en', '', 'GB'],
  ['a.com.co', 'es', '', 'CO'],
  ['a.gov', 'en', '', 'US'],
  ['a.io', 'en-US', 'From $5', null],
  ['a.co', 'es', '', null],
  ['a.tv', 'de-DE', 'Tel. 030 1234567', null],
  ['a.com', 'ja', '', 'JP'],
  ['a.com', 'de', 'UID: ATU12345678, Graz', 'AT'],
  ['a.com', 'de', 'Bahnhofstrasse 1, 8001 Zürich. Ab CHF 20', 'CH'],
  ['a.com', 'de', '<p>Hauptstraße 1<br>34117 Au', 'DE'],
  ['a.com', 'fr', 'Tél. +32 2 511 12 34', 'BE'],
  ['a.com', 'fr', '3 rue Haute, 21200 Beaune', 'FR'],
  ['a.com', 'es', 'Av. Juárez 10, Col. Centro, 44100 Guadalajara. Tel. +52 33 3614 1234', 'MX'],
  ['a.com', 'en', 'Call (416) 363-1234', 'CA'],
  ['a.com', 'en', '12 Main Street, Salem, OR 97301', 'US'],
  ['a.com', 'en', 'London +44 20 7946 0123<p>Paris +33 1 42 68 53 00', null],
  ['a.com', 'en', 'My week in Paris', null],
  ['a.com', 'en', 'Paris and Lyon, 12.05.2024, 2019-2024', null],
  ['a.com', 'en', 'Offices in Dublin, Toronto and Sydney', null],
  ['a.com', 'en', 'A bakery in Leeds. 0113 496 0123', 'GB'],
  ['a.com', 'en', 'Plumbers in Geelong, trusted by tradies', 'AU'],
  ['a.com', 'en', 'Tours of New England, New Jersey. Frog LLC', 'US'],
  ['a.com', 'en', 'Nairobi. From KSh 500', 'KE'],
  ['a.com', 'en', 'Auckland. Write to anna@frog.co.nz.', 'NZ'],
  ['a.com', 'de', 'Wahlarzt in Wels', 'AT'],
  ['a.com', 'fr', 'Demandez une soumission à Gatineau', 'CA'],
  ['a.com', 'es', 'Desde S/ 45, paga con Yape', 'PE'],
  ['a.com', 'pt', 'Frete grátis para Porto Alegre', 'BR'],
  ['a.com', 'nl', 'Kerkstraat 4, 9000 Gent', 'BE'],
  ['a.com', 'sv', '', 'SE'],
  ['a.com', 'fil', '', null],
])('%s in %s with "%s" serves %s', ([host, language, text, country]) => {
  const body = Buffer.from(htmlDocument('Home', text!, '', language!));
  const market = marketOf(readHomePage({ url: `https://${host}/`, headers: {}, body })!.marketSigns);
  expect(market.countryCode).toBe(country);
  if (country) expect(market.evidence).not.toEqual([]);
});
