import { canonical, delayed, file, routes, withHeaders } from '../handlers.ts';
import { gtag, inline, universalAnalytics } from '../tags/snippets.ts';
import type { Site } from '../testnet.ts';
import { type Layout, pages, stylesheet } from './kit/layout.ts';
import { illustration, photograph } from './kit/pictures.ts';
import { robots } from './kit/sitemaps.ts';
import { zone } from './kit/zone.ts';

const name = 'grand-pelican-hotel.test';
const brand = 'The Grand Pelican Hotel';
const SERVER_DELAY_MS = 1200;

// The 555-01 numbers are kept for fiction.
const contact = `<address>1200 Pelican Point Road, Monterey, CA 93940<br>(831) 555-0147<br>frontdesk@${name}</address>`;

const translations = Array.from(
  { length: 6000 },
  (_, index) => `"booking.message.${index}":"Please choose your dates to see our best rates"`,
);
const bookingWidget = `var BookingWidget={messages:{${translations.join()}}};
for(var started=Date.now();Date.now()-started<400;)JSON.parse(JSON.stringify(BookingWidget));
addEventListener('load',function(){setTimeout(function(){
document.querySelector('main').insertAdjacentHTML('afterbegin','<p style="padding:4rem;background:#f3e3b5;color:#b59a4d">Book direct and save 15%!</p>')},300)});`;

// One tag that nobody removed, and one that was pasted twice.
const tags = inline(universalAnalytics('UA-1000003-1') + gtag('G-TESTNET003').repeat(2));

const layout: Layout = {
  brand,
  language: 'en-US',
  menu: { '/rooms.aspx': 'Rooms', '/about.aspx': 'About', '/contact.aspx': 'Contact' },
  head: `<link rel="stylesheet" href="/Content/site.css"><link rel="icon" href="/Content/icon.svg"><script src="/Scripts/booking-widget.js"></script>${tags}`,
  footer: contact,
};

const rooms = `<div class="cards"><div><img src="/Content/garden.png"><h4>Garden room</h4><p>From $219 a night.</p></div>
<div><img src="/Content/suite.png"><h4>Sunset suite</h4><p>From $389 a night.</p></div></div>`;

const contents = {
  '/': {
    title: `Home - ${brand}`,
    body: `<img src="/Content/bay.png" style="width:100%"><h1>Wake up to the Pacific</h1>
<p>Eighty rooms on the edge of the bay, with a heated pool, a spa and the best breakfast on the coast.</p>${rooms}`,
  },
  '/rooms.aspx': { title: `Rooms - ${brand}`, body: `<h1>Rooms and suites</h1>${rooms}` },
  '/about.aspx': {
    title: `About - ${brand}`,
    body: '<h1>About the hotel</h1><p>Built in 1926, and open every day since.</p>',
  },
  '/contact.aspx': {
    title: `Contact - ${brand}`,
    body: `<h1>Contact</h1><p>The front desk never closes.</p>${contact}`,
  },
};

const site = routes({
  ...Object.fromEntries(
    Object.entries(pages(layout, contents, false)).map(([path, handler]) => [
      path,
      delayed(SERVER_DELAY_MS, handler),
    ]),
  ),
  '/Content/site.css': delayed(
    300,
    file('text/css', stylesheet('#1f3a5f', '#fbfaf6', 'Times New Roman,serif')),
  ),
  '/Content/icon.svg': illustration(210),
  '/Content/bay.png': photograph(110, 180, 240),
  '/Content/garden.png': photograph(130, 210, 130),
  '/Content/suite.png': photograph(245, 170, 110),
  '/Scripts/booking-widget.js': delayed(500, file('text/javascript', bookingWidget)),
  '/robots.txt': robots('Disallow: /admin/'),
});

/** A slow server, uncompressed pages, a blocking script, megabytes of pictures and a late banner. */
export const slowHotel: Site = {
  name,
  handler: withHeaders(
    { server: 'Microsoft-IIS/8.5', 'x-powered-by': 'ASP.NET' },
    canonical(`https://www.${name}`, site),
  ),
  records: zone(name, { host: 'coastnet.test', mail: ['mail.coastnet.test'] }),
};
