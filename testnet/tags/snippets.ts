// Each is the source of a script that installs a tag, so that a page can run it at once or after consent.
const load = (src: string): string =>
  `document.head.append(Object.assign(document.createElement('script'),{src:'${src}'}));`;

const GTAG_QUEUE = 'window.dataLayer=window.dataLayer||[];window.gtag=function(){dataLayer.push(arguments)};';

export const inline = (source: string): string => `<script>${source}</script>`;

export const gtag = (id: string): string =>
  `${GTAG_QUEUE}gtag('config','${id}');${load(`https://www.googletagmanager.com/gtag/js?id=${id}`)}`;

export const consentMode = (step: 'default' | 'update', value: 'granted' | 'denied'): string =>
  `${GTAG_QUEUE}gtag('consent','${step}',{ad_storage:'${value}',analytics_storage:'${value}'});`;

export const tagManager = (id: string): string => load(`https://www.googletagmanager.com/gtm.js?id=${id}`);

export const universalAnalytics = (id: string): string =>
  `window.ga=function(){ga.q.push(arguments)};ga.q=[];ga('create','${id}','auto');ga('send','pageview');${load('https://www.google-analytics.com/analytics.js')}`;

export const metaPixel = (id: string): string =>
  `window.fbq=function(){fbq.queue.push(arguments)};fbq.queue=[];fbq('init','${id}');fbq('track','PageView');${load('https://connect.facebook.net/en_US/fbevents.js')}`;

/** Markup, unlike the rest, since the script reads its own element. */
export const plausibleElement = (domain: string): string =>
  `<script defer data-domain="${domain}" src="https://plausible.io/js/script.js"></script>`;
