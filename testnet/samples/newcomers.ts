import { CertStreamServer } from '../certstream.ts';
import { htmlDocument, routes, send } from '../handlers.ts';
import type { StandIns } from '../stand-ins.ts';
import type { Site, Testnet } from '../testnet.ts';

const CERTIFICATE_EVERY_MS = 5000;

function newcomer(name: string, title: string, text: string): Site {
  const body = `<main><h1>${title}</h1><p>${text}</p><p><a href="mailto:hello@${name}">Write to us</a></p></main>`;
  return { name, handler: routes({ '/': send(200, htmlDocument(title, body)) }) };
}

/** Sites that nobody tracks. Only their certificates tell of them. */
export const NEWCOMERS: Site[] = [
  newcomer(
    'millbrook-dental.test',
    'Millbrook Dental Practice',
    'Our dentists welcome new patients for check-ups, hygiene and implants.',
  ),
  newcomer(
    'okafor-law.test',
    'Okafor Solicitors',
    'A law firm giving legal advice on employment, wills and conveyancing.',
  ),
  newcomer(
    'tidewater-yoga.test',
    'Tidewater Yoga Studio',
    'Yoga and pilates classes for every level of fitness, seven days a week.',
  ),
];

/** Announces the newcomers in turn, over and over, while anyone listens. */
export async function startSampleCertStream(net: Testnet): Promise<StandIns> {
  net.add(...NEWCOMERS);
  const server = await new CertStreamServer().start();
  let turn = 0;
  const trickle = setInterval(() => {
    if (server.clients.size === 0) return;
    const name = NEWCOMERS[turn++ % NEWCOMERS.length]?.name ?? '';
    server.announce([name, `www.${name}`, `booking.${name}`]);
  }, CERTIFICATE_EVERY_MS);
  return {
    environment: server.environment,
    close() {
      clearInterval(trickle);
      return server.close();
    },
  };
}
