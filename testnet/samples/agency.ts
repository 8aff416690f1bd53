import { canonical, file, routes, withHeaders } from '../handlers.ts';
import type { Site } from '../testnet.ts';
import { type Content, jsonLd, type Layout, pages, stylesheet } from './kit/layout.ts';
import { illustration } from './kit/pictures.ts';
import { robots, sitemap } from './kit/sitemaps.ts';
import { zone } from './kit/zone.ts';
import { linkedOnly } from './linked-only.ts';

const name = 'lanternfield.test';
const origin = `https://${name}`;
const brand = 'Lanternfield Studio';
const linkedIn = 'https://www.linkedin.com/company/lanternfield-studio-test';

// Ofcom keeps 020 7946 0 for drama.
const contact = `<address>${brand} Ltd, 4 Lamplighter Yard, London EC1V 9ZZ, United Kingdom<br>
<a href="tel:+442079460321">020 7946 0321</a> <a href="mailto:hello@${name}">hello@${name}</a></address>`;

const services = `<ul class="cards">
<li><h2>Design</h2><p>Identities and interfaces, tested with the people who will use them.</p></li>
<li><h2>Build</h2><p>Websites that load at once on an old phone and a poor connection.</p></li>
<li><h2>Care</h2><p>Hosting, monitoring and a monthly report that you will want to read.</p></li></ul>`;

const layout: Layout = {
  brand,
  language: 'en-GB',
  menu: { '/services': 'Services', '/work': 'Our work', '/about': 'About us', '/contact': 'Contact' },
  head: `<meta name="generator" content="Eleventy v3.0.0"><link rel="icon" href="/images/icon.svg">
<style>${stylesheet('#14505c', '#f5f9f9', 'system-ui,sans-serif')}</style>`,
  footer: `${contact}<a href="${linkedIn}">${brand} on LinkedIn</a> <a href="https://${linkedOnly.name}/">Hollin Letterpress</a>`,
};

function inner(title: string, description: string, body: string): Content {
  return { title: `${title} | ${brand}`, description, body: `<h1>${title}</h1><p>${description}</p>${body}` };
}

const contents: Record<string, Content> = {
  '/': {
    title: `${brand} | Fast, accessible websites`,
    description:
      'A London studio that designs, builds and looks after websites for museums, charities and publishers.',
    head: `<link rel="canonical" href="${origin}/"><meta property="og:title" content="${brand}">${jsonLd({
      '@type': 'ProfessionalService',
      name: brand,
      url: `${origin}/`,
      telephone: '+44 20 7946 0321',
      address: {
        '@type': 'PostalAddress',
        streetAddress: '4 Lamplighter Yard',
        addressLocality: 'London',
        postalCode: 'EC1V 9ZZ',
        addressCountry: 'GB',
      },
      sameAs: [linkedIn],
    })}`,
    body: `<h1>Websites that everyone can use</h1>
<p>We design, build and look after websites for museums, charities and publishers. They are quick to load, easy to edit
and made to last for longer than the next rebrand.</p>
<p><a class="button" href="/contact">Start a project</a></p>${services}
<img src="/images/hills.svg" alt="Sunrise over two hills" width="800" height="500">`,
  },
  '/services': inner('Services', 'One small team, from the first sketch to the tenth year.', services),
  '/work': inner(
    'Our work',
    'Recent projects, and what they changed.',
    `<ul class="cards">
<li><h2>A maritime museum</h2><p>Forty thousand objects, searchable from the gallery floor.</p></li>
<li><h2>A river trust</h2><p>A donation form cut from five steps to one.</p></li></ul>`,
  ),
  '/about': inner(
    'About us',
    'An employee-owned studio, at work in Clerkenwell since 2011.',
    '<p>We take on six projects a year and see each one through.</p>',
  ),
  '/contact': inner('Contact', 'Tell us what you have in mind. We answer within a working day.', contact),
};

/** An English agency's site that does everything right. */
export const agency: Site = {
  name,
  certificate: { organisation: `${brand} Ltd` },
  handler: withHeaders(
    {
      server: 'nginx/1.26.3',
      'strict-transport-security': 'max-age=63072000; includeSubDomains',
      'content-security-policy': "default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'strict-origin-when-cross-origin',
      'permissions-policy': 'camera=(), geolocation=(), microphone=()',
    },
    canonical(
      origin,
      routes({
        ...pages(layout, contents),
        '/images/icon.svg': illustration(190),
        '/images/hills.svg': illustration(185),
        '/robots.txt': robots('Allow: /', `Sitemap: ${origin}/sitemap.xml`),
        '/sitemap.xml': file('application/xml', sitemap(origin, Object.keys(contents))),
      }),
    ),
  ),
  records: zone(name, {
    host: 'steadydns.test',
    mail: ['in1.postroom.test', 'in2.postroom.test'],
    txt: ['v=spf1 include:spf.postroom.test -all'],
    dmarc: `v=DMARC1; p=reject; adkim=s; aspf=s; rua=mailto:dmarc@${name}`,
    caa: true,
  }),
};
