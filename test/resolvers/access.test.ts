import { buildClientSchema, getIntrospectionQuery, getNamedType, isLeafType } from 'graphql';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { StripeServer } from '../../testnet/stripe.ts';
import { type Case, casesFor } from '../support/access/rules.ts';
import { passes, type Path, pathsFrom, selectionOf } from '../support/access/selections.ts';
import { plantThings, type Things } from '../support/access/things.ts';
import { ask, NO_OUTSIDE_SERVICES } from '../support/alerts.ts';
import { Api, useApi } from '../support/api.ts';
import { PLANS, plansFile } from '../support/plans.ts';

const stripe = await StripeServer.start(['price_pro', 'price_agency']);
afterAll(() => stripe.close());

const world = useApi({
  ...NO_OUTSIDE_SERVICES,
  ...stripe.environment,
  BLUEFROG_OVERPASS_URL: 'https://overpass.test/',
  BLUEFROG_PLANS_FILE: plansFile({ ...PLANS, default: 'agency' }),
});

/** A mutation is sent once, so its selection must fit one request. */
const MUTATION_DEPTH = 3;
const PATHS_AT_ONCE = 700;
const HIDDEN_FROM = {
  stranger: ['nobody', 'owner', 'group'],
  readOnlyKey: ['nobody'],
  groupKey: ['nobody', 'owner', 'members'],
};

let things: Things, cases: Case[], callers;
const operations = new Map<string, { kind: string; paths: Path[] }>();

beforeAll(async () => {
  const schema = buildClientSchema(await ask(world.admin, getIntrospectionQuery()));
  for (const kind of ['query', 'mutation', 'subscription']) {
    for (const { name, type } of Object.values(schema.getRootType(kind).getFields())) {
      const result = getNamedType(type);
      const paths = isLeafType(result)
        ? [[]]
        : pathsFrom(result, kind === 'mutation' ? MUTATION_DEPTH : Infinity);
      operations.set(name, { kind, paths });
    }
  }
  things = await plantThings(world);
  cases = casesFor(things);
  const { owner, stranger } = things;
  const [readOnlyKey, groupKey] = [
    await owner.withKey({ readOnly: true }),
    await owner.withKey({ group: 'Acme' }),
  ];
  things.secrets.nobody.push(readOnlyKey.token, groupKey.token);
  callers = { stranger, readOnlyKey, groupKey };
});

const isMutation = ([name]: Case) => operations.get(name).kind === 'mutation';
const labelOf = ([name, args]: Case) => (args ? `${name}(${args})` : name);

async function firstEvent(api: Api, query: string) {
  const events = api.socket().iterate({ query });
  try {
    return (await events.next()).value;
  } catch (fault) {
    return { errors: Array.isArray(fault) ? fault : [{ extensions: { code: fault.reason } }] };
  } finally {
    await events.return();
  }
}

/** Asks for every path, in as many requests as the limits need. A refused field would hide its neighbours, so they are asked again. */
async function repliesTo(api: Api, one: Case, paths = operations.get(one[0]).paths) {
  const { kind } = operations.get(one[0]);
  const inHalves = async () => [
    ...(await repliesTo(api, one, paths.slice(0, paths.length / 2))),
    ...(await repliesTo(api, one, paths.slice(paths.length / 2))),
  ];
  if (paths.length > PATHS_AT_ONCE) return inHalves();
  const query = `${kind} { ${labelOf(one)} ${selectionOf(paths)} }`;
  const { data, errors = [] } = await (kind === 'subscription' ? firstEvent(api, query) : api.post(query));
  if (errors[0]?.extensions?.code === 'LIMIT_EXCEEDED' && !errors[0].path && paths.length > 1)
    return inHalves();
  const nested = errors.filter(({ path }) => path?.length > 1);
  if (nested.length === 0) return [{ result: data?.[one[0]], errors }];
  for (const { extensions, message } of nested)
    expect(extensions.code, `${one[0]}: ${message}`).toBe('FORBIDDEN');
  const others = paths.filter((path) => !nested.some((error) => passes(path, error.path)));
  return others.length > 0 ? repliesTo(api, one, others) : [];
}

function outcomeOf(replies) {
  const outcomes = replies.map(
    ({ result, errors }) =>
      errors[0]?.extensions?.code ?? result?.userErrors?.[0]?.code ?? (result == null ? 'NULL' : 'OK'),
  );
  return [...new Set(outcomes)].join();
}

/** Ids, cursors and links may hold text in base64. */
function foundIn(replies, secrets: string[]) {
  const text = JSON.stringify(replies);
  const decoded = [...new Set(text.match(/[\w-]{16,}/g))].map((word) =>
    Buffer.from(word, 'base64url').toString(),
  );
  const all = [text, ...decoded].join('\n');
  return secrets.filter((secret) => all.includes(secret));
}

/** What the links to exports and reports give. */
function filesOf(replies) {
  const links = replies.flatMap(
    ({ result }) => result?.csvUrl ?? result?.link?.url ?? (result?.path ? result.url : []),
  );
  return Promise.all(
    links.map(async (link) => {
      const response = await fetch(link);
      expect(response.status, link).toBe(200);
      return response.text();
    }),
  );
}

/** Holds each case to its rule, and gives all that the caller was told. */
async function walk(caller: string, these: Case[]) {
  const hidden = HIDDEN_FROM[caller].flatMap((circle) => things.secrets[circle]);
  const told = [];
  for (const one of these) {
    const replies = await repliesTo(callers[caller], one);
    expect.soft(outcomeOf(replies), `${caller}: ${labelOf(one)}`).toBe(one[2][caller]);
    replies.push(...(await filesOf(replies)));
    // What the caller spelled out themselves may come back.
    const spoken = foundIn(one[1], hidden);
    const unspoken = hidden.filter((secret) => !spoken.includes(secret));
    expect.soft(foundIn(replies, unspoken), `leaked to ${caller}: ${labelOf(one)}`).toEqual([]);
    told.push(...replies);
  }
  return told;
}

async function ownersData() {
  const { url } = (await ask(things.owner, 'mutation { accountExport { url } }')).accountExport;
  const byTheClock = ['exportedAt', 'resetsAt', 'nextDue', 'files', 'secondsLeft'];
  // Any key may export, at the owner's cost.
  const open = ['exportLinks', 'exportRows'];
  return JSON.parse(await (await fetch(url)).text(), (key, value) =>
    [...byTheClock, ...open].includes(key) ? undefined : value,
  );
}

test('every operation has a rule in test/support/access/rules.ts', () => {
  expect([...new Set(cases.map(([name]) => name))].sort()).toEqual([...operations.keys()].sort());
});

test('an anonymous caller is refused everything', async () => {
  for (const one of cases) {
    const { kind, paths } = operations.get(one[0]);
    const query = `${kind} { ${labelOf(one)} ${selectionOf(paths.slice(0, 1))} }`;
    const nobody = new Api(world.admin.url, null);
    const { data, errors } = await (kind === 'subscription' ? firstEvent(nobody, query) : nobody.post(query));
    expect([data, errors[0].extensions.code], query).toEqual([undefined, 'UNAUTHENTICATED']);
  }
});

test.for([
  ['readOnlyKey', ['owner', 'group', 'members']],
  ['groupKey', ['group']],
  ['stranger', ['members']],
])('%s reads all that is meant for it, and no more', { timeout: 300_000 }, async ([caller, circles]) => {
  const told = await walk(
    caller,
    cases.filter((one) => !isMutation(one)),
  );
  // Which also shows that the walk reaches each thing that it looks for.
  const meant = circles.flatMap((circle) => things.secrets[circle]);
  expect(foundIn(told, meant)).toEqual(meant);
});

test.for(Object.keys(HIDDEN_FROM))("%s changes nothing of the owner's", async (caller) => {
  const before = await ownersData();
  await walk(caller, cases.filter(isMutation));
  expect(await ownersData()).toEqual(before);
});

test("an admin's narrowed keys have no more power than a member's", async () => {
  const [readOnly, confined] = [
    await world.admin.withKey({ readOnly: true }),
    await world.admin.withKey({ group: 'Acme' }),
  ];
  for (const one of cases) {
    const refused =
      isMutation(one) && one[2].readOnlyKey !== 'OK'
        ? [readOnly, confined]
        : one[2].isForAdmins
          ? [confined]
          : [];
    for (const api of refused)
      expect.soft(outcomeOf(await repliesTo(api, one)), labelOf(one)).toBe('FORBIDDEN');
  }
});

test('the same calls work for the owner or an admin, so no refusal came from a bad argument', async () => {
  for (const one of cases.filter((one) => isMutation(one) || one[2].isForAdmins)) {
    const replies = await repliesTo(one[2].isForAdmins ? world.admin : things.owner, one);
    expect.soft(outcomeOf(replies), labelOf(one)).toBe('OK');
  }
});
