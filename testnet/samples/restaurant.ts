import { canonical, file, routes, withHeaders } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { jsonLd, type Layout, pages, stylesheet } from './kit/layout.ts';
import { illustration } from './kit/pictures.ts';
import { zone } from './kit/zone.ts';

const name = 'bistrot-des-glycines.test';
const brand = 'Bistrot des Glycines';

// Arcep keeps 04 65 71 for fiction.
const contact = `<address>8 rue des Glycines, 69004 Lyon<br><a href="tel:+33465711234">04 65 71 12 34</a>
<a href="mailto:reservation@${name}">reservation@${name}</a></address>`;

const layout: Layout = {
  brand,
  language: 'fr',
  menu: { '/carte.html': 'La carte', '/a-propos.html': 'À propos', '/contact.html': 'Contact' },
  head: '<link rel="stylesheet" href="/css/style.css"><link rel="icon" href="/img/terrasse.svg">',
  footer: `${contact}<a href="https://www.instagram.com/bistrot.des.glycines.test/">Instagram</a>`,
};

const site = routes({
  ...pages(layout, {
    '/': {
      title: `${brand} – Cuisine lyonnaise à la Croix-Rousse`,
      description:
        'Cuisine du marché et vins de la région, en terrasse sous les glycines. Ouvert du mardi au samedi.',
      head: jsonLd({
        '@type': 'Restaurant',
        name: brand,
        servesCuisine: 'Lyonnaise',
        telephone: '+33 4 65 71 12 34',
        address: {
          '@type': 'PostalAddress',
          streetAddress: '8 rue des Glycines',
          postalCode: '69004',
          addressLocality: 'Lyon',
          addressCountry: 'FR',
        },
      }),
      body: `<h1>La cuisine du marché, sous les glycines</h1>
<p>Nous vous accueillons du mardi au samedi, midi et soir. La carte change chaque semaine, au gré de ce que nous
trouvons le matin sur le marché de la Croix-Rousse.</p>
<p><a class="button" href="/contact.html">Réserver une table</a></p><img src="/img/terrasse.svg">`,
    },
    '/carte.html': {
      title: `La carte – ${brand}`,
      body: `<h1>La carte</h1><table><tr><th>Plat<th>Prix<tr><td>Salade lyonnaise<td>11 €
<tr><td>Quenelle de brochet, sauce Nantua<td>21 €<tr><td>Cervelle de canut<td>7 €<tr><td>Tarte aux pralines<td>8 €</table>`,
    },
    '/a-propos.html': {
      title: `À propos – ${brand}`,
      body: '<h1>À propos</h1><p>Un ancien atelier de soierie, devenu bistrot en 1987. Tout y est fait maison.</p>',
    },
    '/contact.html': {
      title: `Contact – ${brand}`,
      body: `<h1>Nous contacter</h1><p>La réservation est conseillée le soir.</p>${contact}`,
    },
  }),
  '/css/style.css': file('text/css', stylesheet('#6d2a5f', '#fdf8f3', 'Palatino,Georgia,serif')),
  '/img/terrasse.svg': illustration(290),
});

/** A French restaurant whose certificate has five days left, and is sent without its intermediate. */
export const restaurant: Site = {
  name,
  certificate: { validFromDays: -85, expiresInDays: 5, omitIntermediate: true },
  handler: withHeaders({ server: 'Apache/2.4.41 (Ubuntu)' }, canonical(`https://www.${name}`, site)),
  records: zone(name, {
    host: 'hebergeur-rhone.test',
    mail: ['mx.hebergeur-rhone.test'],
    txt: ['v=spf1 a mx ?all'],
  }),
};
