import { expect, test } from 'vitest';
import { challengeVendor, parkingSign } from '../../src/analysis/interstitials.ts';

const head = (more = {}) => ({ url: 'https://a.test/', status: 200, headers: {}, ...more });
const outline = (more = {}) => ({ html: '', title: '', text: '', ...more });

test.for([
  [{ headers: { 'cf-mitigated': 'challenge' } }, {}, 'Cloudflare'],
  [{ status: 403 }, { html: '<div class="g-recaptcha">' }, 'a CAPTCHA'],
  [{}, { html: '<div class="g-recaptcha">' }, null],
  [{}, { title: 'Just a moment', text: 'Verify you are human' }, 'a browser check'],
  [{}, { html: '_cf_chl_opt', text: 'An article. '.repeat(200) }, null],
  [{ status: 403 }, { text: 'Forbidden' }, null],
])('challenge %#', ([reply, page, vendor]) =>
  expect(challengeVendor(head(reply), outline(page))).toBe(vendor),
);

test.for([
  [{}, { text: 'Diese Domain steht zum Verkauf' }, true],
  [{}, { text: 'Questo dominio è in vendita' }, true],
  [{}, { text: 'Deze domeinnaam is te koop' }, true],
  [{}, { title: 'Este domínio está à venda' }, true],
  [{}, { text: 'Dit huis staat te koop' }, false],
  [{ url: 'https://sedo.com/search/details/?domain=a.test' }, {}, true],
  [{ url: 'https://sedo.com/' }, {}, false],
  [{}, { text: 'This house is for sale' }, false],
])('parking %#', ([reply, page, isParked]) => expect(parkingSign(head(reply), outline(page))).toBe(isParked));
