import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { Api, useApi } from './api.ts';
import { scratchFolder, type StoreKind } from './stores.ts';

export const PLANS = {
  default: 'free',
  plans: [
    {
      id: 'free',
      name: 'Free',
      trackedDomains: 3,
      pagesPerDomain: 1,
      minRefreshHours: 24,
      scansPerDay: 4,
      exportRowsPerDay: 100,
    },
    { id: 'pro', trackedDomains: 10, minRefreshHours: 2, stripePrices: ['price_pro', 'price_pro_old'] },
    { id: 'agency', stripePrices: ['price_agency'] },
  ],
};

export function plansFile(content: unknown = PLANS) {
  const path = join(scratchFolder(), 'plans.json');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

/** Two servers on one store, with plans for sale. */
export function usePlansOnTwoApps(stripe, kind: StoreKind) {
  const world = useApi({ BLUEFROG_PLANS_FILE: plansFile(), ...stripe.environment }, kind);
  const [apps, urls] = [[], []];
  beforeAll(async () => {
    apps.push(world.app, await world.openApp());
    urls.push(world.admin.url, await apps[1].listen());
    // Noon, so that no test straddles the end of a day.
    world.clock.advance({ hours: 36 - new Date().getUTCHours() });
  });
  afterAll(() => apps[1].close());
  const member = () => world.admin.newMember();
  const onEither = (api, index) => new Api(urls[index % 2], api.token);
  return { world, apps, urls, member, onEither };
}

/** The one field of an operation that must have no top-level errors. */
export async function ask(api, operation: string, variables?: object) {
  const { data, errors } = await api.post(operation, variables);
  expect(errors).toBeUndefined();
  return data[Object.keys(data)[0]];
}

const ERRORS = 'userErrors { code field message }';
const TRACKED = 'id refreshHours effectiveRefreshHours group thresholdScoreToNotify isPaused isOverLimit';
const STATUS = 'plan { id } source conflict subscription { status isEnding periodEndsAt plan { id } }';
const ALLOWANCE = '{ used limit left }';

export const namesOf = (stem, length) => Array.from({ length }, (_, index) => `${stem}${index}.test`);

export const codesOf = ({ userErrors }) => userErrors.map(({ code }) => code);

export const track = (api, input) =>
  ask(
    api,
    `mutation($input: DomainTrackInput!) { domainTrack(input: $input) { trackedDomains { ${TRACKED} } ${ERRORS} } }`,
    { input },
  );

export const update = (api, input) =>
  ask(
    api,
    `mutation($input: TrackedDomainsUpdateInput!) { trackedDomainsUpdate(input: $input) { trackedDomains { ${TRACKED} } ${ERRORS} } }`,
    { input },
  );

export const untrack = (api, variables) =>
  ask(
    api,
    `mutation($names: [String!], $inGroup: String) { domainUntrack(names: $names, inGroup: $inGroup) { untrackedNames ${ERRORS} } }`,
    variables,
  );

export const trackPages = (api, domain, urls) =>
  ask(api, `mutation($input: PageTrackInput!) { pageTrack(input: $input) { pages { url } ${ERRORS} } }`, {
    input: { domain, urls },
  });

export const requestScan = (api, domain) =>
  ask(
    api,
    `mutation($domain: String!) { scanRequest(input: {domain: $domain, scanners: ["dns"]}) { scan { id } ${ERRORS} } }`,
    { domain },
  );

export const setPlan = (api, input) =>
  ask(
    api,
    `mutation($input: PlanSetInput!) { planSet(input: $input) { planStatus { ${STATUS} } ${ERRORS} } }`,
    { input },
  );

export const checkout = (api, plan) =>
  ask(api, `mutation($plan: ID!) { checkoutCreate(plan: $plan) { url ${ERRORS} } }`, { plan });

export const portal = (api) => ask(api, `mutation { billingPortalCreate { url ${ERRORS} } }`);

export const statusOf = (api) => ask(api, `{ planStatus { ${STATUS} } }`);

export const trackedBy = async (api) =>
  (await ask(api, `{ viewer { trackedDomains { nodes { ${TRACKED} } } } }`)).trackedDomains.nodes;

export const usageOf = async (api) =>
  (
    await ask(
      api,
      `{ viewer { usage { trackedDomains ${ALLOWANCE} scans ${ALLOWANCE} exportRows ${ALLOWANCE} domainsOverLimit domainsSlowed resetsAt } } }`,
    )
  ).usage;

/** The interval on which a domain or page is scanned for its watchers, or null. */
export async function scheduledHours(app, target: string) {
  const [lanes] = await app.runner.queue.read([target]);
  return lanes?.find(({ work }) => work.refresh_hours !== null)?.work.refresh_hours ?? null;
}
