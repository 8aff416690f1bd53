import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/cli/environment.ts';
import { FIRST_ADMIN } from '../../src/core/accounts.ts';
import { readSettings } from '../../src/model/settings.ts';
import { canonical, page, routes, withHeaders } from '../../testnet/handlers.ts';
import type { Testnet } from '../../testnet/testnet.ts';

export const TRACKED_SITES = 300;

/** 50 domains, each with 25 fields and a nested list of 5 rows of 3. */
export const DASHBOARD_QUERY = `query Dashboard {
  viewer {
    trackedDomains(first: 50) {
      nodes {
        refreshHours
        group
        domain {
          id name tld
          availability { status reason isParked finalUrl responseTimeMs }
          certificate { issuer expiresAt problems }
          dns { spf acceptsMail records { type value ttl } }
          site {
            title description languages emails phones hasAboutPage hasCartOrProduct
            serverType wordpressVersion sitemapPageCount
          }
        }
      }
      pageInfo { hasNextPage endCursor }
    }
  }
}`;

function addSite(net: Testnet, name: string): void {
  const head = `<meta name="description" content="Joinery and fitted kitchens from ${name}, made to measure since 1987."><meta name="generator" content="WordPress 6.8.1">`;
  const body = `<a href="/about">About us</a> <a href="mailto:office@${name}">Mail</a> <a href="tel:+12025550143">Call</a>`;
  const pages = routes({
    '/': page(`Joinery and kitchens | ${name}`, body, head),
    '/about': page('About us'),
  });
  net.add({
    name,
    handler: canonical(`https://${name}`, withHeaders({ server: 'nginx/1.26.2' }, pages)),
    records: [
      { name, type: 'TXT', ttl: 300, data: 'v=spf1 mx -all' },
      { name, type: 'MX', ttl: 300, data: { preference: 10, exchange: `mail.${name}` } },
      { name, type: 'NS', ttl: 300, data: 'ns1.hosting.test' },
    ],
  });
}

/** Fills a store by really scanning testnet sites for a member. Resolves to that member's token. */
export async function fillStore(net: Testnet, environment: Record<string, string>): Promise<string> {
  const names = Array.from({ length: TRACKED_SITES }, (_, index) => `client-${index}.test`);
  for (const name of names) addSite(net, name);
  const settings = readSettings({ ...environment, BLUEFROG_LOG_LEVEL: 'error', BLUEFROG_CONCURRENCY: '20' });
  const app = await createApp(settings, await createLog(settings));
  try {
    const member = await app.core.accounts.create(FIRST_ADMIN, { email: 'team@agency.test' });
    await app.core.tracking.track({ ...FIRST_ADMIN, ...member }, { names, group: 'Clients' });
    await app.runner.runDue();
    return (await app.core.keys.create(FIRST_ADMIN, { name: 'Dashboard', userId: member.id })).token;
  } finally {
    await app.close();
  }
}
