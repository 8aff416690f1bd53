import { getIntrospectionQuery } from 'graphql';
import { beforeAll, expect, test } from 'vitest';
import { page } from '../../testnet/handlers.ts';
import { FindDomainsDocument, ReadDomainDocument, TrackDomainsDocument } from '../generated/operations.ts';
import { Api, useApi } from '../support/api.ts';

const world = useApi();
let stock: Api;

beforeAll(async () => {
  stock = new Api(await world.app.listen({ execution: () => [] }));
  world.net.add({ name: 'same.test', handler: page('Same') });
  await world.admin.run(TrackDomainsDocument, { input: { names: ['same.test'], group: 'Kept' } });
  await world.app.runner.runDue();
});

const SKIPPING = `query ($skip: Boolean!) { domain(name: "same.test") {
  ...Names @skip(if: $skip) site { ...Title } ... on Domain { site { emails url @include(if: $skip) } tld @include(if: $skip) } } }
  fragment Names on Domain { name tld site { url } } fragment Title on Site { heading: title __typename }`;

test.for([
  ['a whole domain', ReadDomainDocument, { name: 'same.test' }],
  ['a refusal', ReadDomainDocument, { name: '10.0.0.1' }],
  ['a refusal that nulls the root', FindDomainsDocument, { first: -1 }],
  ['a missing variable', ReadDomainDocument, {}],
  ['a wrong variable', FindDomainsDocument, { filter: { not: { status: ['SIDEWAYS'] } } }],
  [
    'a recursive variable',
    FindDomainsDocument,
    { filter: { not: { not: { or: [{ and: { tld: 'test' } }] } } } },
  ],
  [
    'an enum variable whose values differ from its names',
    'query ($f: [FacetField!]!) { domainFacets(fields: $f) { field } }',
    { f: ['MARKET_COUNTRY'] },
  ],
  [
    'a null variable',
    FindDomainsDocument,
    { first: null, filter: null, orderBy: { field: 'NAME', descending: null } },
  ],
  [
    'variables inside a literal',
    'query ($t: [String!], $n: Int) { domainCount(filter: {or: [{tld: $t}], mobilePerformanceScore: {gte: $n}}) { value } }',
    { t: ['test'] },
  ],
  [
    'an omitted variable inside a literal',
    'mutation ($g: String) { domainTrack(input: {names: "same.test", group: $g}) { trackedDomains { group } } }',
    {},
  ],
  [
    'a null for a required field in a literal',
    'mutation ($d: String = "a.test") { scanRequest(input: {domain: $d}) { __typename } }',
    { d: null },
  ],
  [
    'a variable with a default object',
    'query ($f: DomainFilter = {tld: "de"}, $e: Device = DESKTOP) { domainCount(filter: $f) { value } domain(name: "same.test") { lighthouse(device: $e) { url } } }',
    {},
  ],
  [
    'a fragment that is skipped once and used once',
    '{ viewer { ...F @include(if: false) ...F } } fragment F on User { id }',
    {},
  ],
  [
    'a fragment used in two places',
    '{ a: viewer { ...F } b: viewer { role ...F ...F } } fragment F on User { id profile { email } }',
    {},
  ],
  ['skipped fragments', SKIPPING, { skip: true }],
  ['included fragments', SKIPPING, { skip: false }],
  ['code in a literal', '{ domain(name: "`${process.exit()}` \\u2028 \\"+1+\\" \\\\") { name } }', {}],
  ['aliases that objects inherit', '{ constructor: viewer { toString: id } then: __typename }', {}],
  [
    'mutations in order',
    'mutation { a: profileUpdate(input: {phone: "1"}) { user { profile { phone } } } b: profileUpdate(input: {phone: null}) { user { profile { phone } } } }',
    {},
  ],
  ['introspection', getIntrospectionQuery(), {}],
])("answers as Apollo's own executor does: %s", async ([, operation, variables]) => {
  const answer = async (api) => {
    const { status, data, errors } = await api.post(operation, variables);
    return {
      status,
      data,
      errors: errors?.map(({ message, path, extensions }) => ({ message, path, extensions })).slice(0, 1),
    };
  };
  expect(await answer(world.admin)).toEqual(await answer(stock));
});

test('an omitted variable inside an input object keeps the field, where null would clear it', async () => {
  const mutation =
    'mutation ($name: String, $phone: String) { profileUpdate(input: {firstName: $name, phone: $phone}) { user { profile { firstName phone } } } }';
  await world.admin.post(mutation, { name: 'Kept', phone: '+1 202 555 0143' });
  const { data } = await world.admin.post(mutation, { phone: null });
  expect(data.profileUpdate.user.profile).toEqual({ firstName: 'Kept', phone: null });
});
