import { once } from 'node:events';
import { get } from 'node:http';
import { getIntrospectionQuery } from 'graphql';
import { auditServer } from 'graphql-http';
import { describe, expect, test, vi } from 'vitest';
import { ADMIN_TOKEN, Api, useApi } from '../support/api.ts';
import { quietLog } from '../support/world.ts';

const world = useApi({
  BLUEFROG_CORS_ORIGINS: 'https://app.agency.test',
  BLUEFROG_RATE_LIMIT_PER_MINUTE: '1000',
});
const at = (path, init?) => fetch(world.admin.url + path, init);

/** The errors of an operation over a websocket, however the protocol delivers them. */
const socketErrors = (api, query, variables?) =>
  Array.fromAsync(api.subscribe(query, variables)).then(
    ([result]) => result.errors,
    (errors) => errors,
  );

test('every GraphQL over HTTP audit that is a MUST or a SHOULD passes', async () => {
  const fetchFn = (url, init = {}) =>
    fetch(url, { ...init, headers: { ...init.headers, authorization: `Bearer ${ADMIN_TOKEN}` } });
  const results = (await auditServer({ url: `${world.admin.url}/graphql`, fetchFn })).filter(
    ({ name }) => !name.startsWith('MAY'),
  );
  expect(results.length).toBeGreaterThan(30);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name, reason }) => [name, reason])).toEqual(
    [],
  );
});

test('no operation runs without a good token, over HTTP or a websocket', async () => {
  const anonymous = await at('/graphql?query={__typename}');
  expect([anonymous.status, anonymous.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  const stranger = new Api(world.admin.url, 'bf_guess');
  expect(await stranger.post(getIntrospectionQuery())).toMatchObject({
    status: 401,
    errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
  });
  expect(await socketErrors(stranger, '{ __typename }')).toMatchObject({ code: 4403 });
});

test('an open subscription ends when its key is revoked', async () => {
  const api = await world.admin.withKey();
  await api.post('mutation { domainTrack(input: {names: ["watched.test"]}) { __typename } }');
  const events = api.subscribe('subscription { domainUpdated(name: "watched.test") { checks { outcome } } }');
  expect((await events.next()).value.data.domainUpdated.checks[0]).toEqual({ outcome: null });
  await world.admin.post(`mutation { apiKeyRevoke(id: "${api.keyId}") { __typename } }`);
  const next = events.next().catch((closed) => closed);
  await world.app.runner.runDue();
  expect(await next).toMatchObject({ code: 4403 });
});

test('only the listed origins may call from a page', async () => {
  const preflight = (origin) =>
    at('/graphql', {
      method: 'OPTIONS',
      headers: {
        origin,
        'access-control-request-method': 'POST',
        'access-control-request-headers': 'authorization',
      },
    });
  const { headers } = await preflight('https://app.agency.test');
  expect([headers.get('access-control-allow-origin'), headers.get('access-control-allow-headers')]).toEqual([
    'https://app.agency.test',
    'authorization',
  ]);
  expect((await preflight('https://other.test')).headers.get('access-control-allow-origin')).toBeNull();
});

test('a fault of ours is logged, hidden from the client, and shown by /readyz', async () => {
  const logged = vi.spyOn(quietLog, 'error').mockImplementation(() => {});
  const broken = ['range', 'ping'].map((method) =>
    vi.spyOn(world.app.store, method).mockRejectedValue(new Error('secret path')),
  );
  const query = '{ viewer { apiKeys { id } } }';
  for (const errors of [(await world.admin.post(query)).errors, await socketErrors(world.admin, query)]) {
    expect(errors).toMatchObject([{ extensions: { code: 'INTERNAL_SERVER_ERROR' } }]);
    expect(JSON.stringify(errors)).not.toContain('secret');
  }
  expect(logged.mock.calls[0][0].err.message).toBe('secret path');
  expect([(await at('/healthz')).status, (await at('/readyz')).status]).toEqual([200, 503]);
  for (const spy of [logged, ...broken]) spy.mockRestore();
  expect((await at('/readyz')).status).toBe(200);
});

describe('limits', () => {
  const times = (count, text) =>
    Array.from({ length: count }, (_, index) => text.replaceAll('#', index).replaceAll('^', index + 1)).join(
      ' ',
    );
  const nest = (count, open, inner, close) => open.repeat(count) + inner + close.repeat(count);
  const history = 'dnsHistory(type: "A", first: $n) { nodes { value } }';

  test.for([
    ['is too deep', `{ domain(name: "a.test") ${nest(20, '{ parent ', '{ name }', '}')} }`],
    ['too many aliases', `{ ${times(101, 'a#: __typename')} }`],
    ['too many fields', `{ ${times(1001, '__typename')} }`],
    [
      'too many fields',
      `{ ...F0 } ${times(40, 'fragment F# on Query { ...F^ ...F^ }')} fragment F40 on Query { __typename }`,
    ],
    ['too many tokens', `{ domainCount(filter: {tld: [${times(20_001, '"a"')}]}) { value } }`],
    ['brackets too deeply', `{ domainCount(filter: ${nest(3000, '{not:', '{}', '}')}) { value } }`],
    [
      'variables too deeply',
      'query ($f: DomainFilter) { domainCount(filter: $f) { value } }',
      { f: JSON.parse(nest(500, '{"not":', '{}', '}')) },
    ],
    ['costs', `query ($n: Int) { domains(first: $n) { nodes { ${history} } } }`, { n: 1000 }],
    ['costs', `query ($n: Int = 1000) { domains(first: $n) { edges { node { ... { ${history} } } } } }`],
    ['costs', `{ ${times(60, 'a#: domainCount { value }')} }`],
  ])('refuse an operation, alike over both transports: %s', async ([words, query, variables]) => {
    const refusal = [{ message: expect.stringContaining(words), extensions: { code: 'LIMIT_EXCEEDED' } }];
    expect(await world.admin.post(query, variables)).toMatchObject({ status: 400, errors: refusal });
    expect(await socketErrors(world.admin, query, variables)).toEqual(refusal);
  });

  test('hold for GET too', async () => {
    const search = new URLSearchParams({
      query: `query ($n: Int) { domains(first: $n) { nodes { ${history} } } }`,
      variables: '{"n":1000}',
    });
    expect(
      (await at(`/graphql?${search}`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).status,
    ).toBe(400);
  });

  test('hold for a GET whose encoding is sloppy', async () => {
    const url = `/graphql?query=${encodeURIComponent(`{ ${times(101, 'a#: __typename')} }`)}%23100%`;
    expect((await at(url, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).status).toBe(400);
  });

  test('admit introspection, and a full page of a wide dashboard', async () => {
    const fields = `name checks { ${times(8, 'c#: outcome')} } dns { records { type value ttl } } site { ${times(60, 's#: title')} }`;
    for (const query of [getIntrospectionQuery(), `{ domains(first: 1000) { nodes { ${fields} } } }`]) {
      expect((await world.admin.post(query)).errors).toBeUndefined();
    }
  });

  test('refuse a body over 1 MB', async () => {
    const variables = { padding: 'x'.repeat(2 ** 20) };
    expect(await world.admin.post('{ __typename }', variables)).toMatchObject({
      status: 413,
      errors: [{ extensions: { code: 'LIMIT_EXCEEDED' } }],
    });
    expect(await socketErrors(world.admin, '{ __typename }', variables)).toMatchObject({ code: 1009 });
  });

  test("count a user's operations over all their keys and both transports, and nobody else's", async () => {
    const strict = await world.openApp({ BLUEFROG_RATE_LIMIT_PER_MINUTE: '2' });
    const url = await strict.listen();
    const member = await world.admin.newMember();
    const [first, second] = [new Api(url, member.token), new Api(url, (await member.withKey()).token)];
    expect([
      (await first.post('{ __typename }')).errors,
      await socketErrors(second, '{ __typename }'),
    ]).toEqual([undefined, undefined]);
    const refused = await second.post('{ __typename }');
    expect(refused).toMatchObject({ status: 429, errors: [{ extensions: { code: 'RATE_LIMITED' } }] });
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await socketErrors(first, '{ __typename }')).toMatchObject([
      { extensions: { code: 'RATE_LIMITED' } },
    ]);
    expect((await new Api(url).post('{ __typename }')).status).toBe(200);
    await strict.close();
  });
});

test.for([
  ['{ nope', 'GRAPHQL_PARSE_FAILED'],
  ['{ nope }', 'GRAPHQL_VALIDATION_FAILED'],
  ['{ ...A } fragment A on Query { ...A }', 'GRAPHQL_VALIDATION_FAILED'],
  ['query ($n: Int!) { domains(first: $n) { __typename } }', 'BAD_USER_INPUT'],
  ['query A { __typename } query B { __typename }', 'OPERATION_RESOLUTION_FAILURE'],
  ['{ domain(name: "co.uk") { name } }', 'BAD_USER_INPUT'],
])('%s is a %s over both transports', async ([query, code]) => {
  expect((await world.admin.post(query)).errors).toMatchObject([{ extensions: { code } }]);
  expect(await socketErrors(world.admin, query)).toMatchObject([{ extensions: { code } }]);
});

test('a subscription over HTTP is told to use a websocket', async () => {
  const { errors } = await world.admin.post('subscription { scanUpdated(id: "1") { id } }');
  expect(errors[0].message).toContain('websocket');
});

test('an offer to upgrade to HTTP/2 is passed over', async () => {
  const [response] = await once(
    get(`${world.admin.url}/healthz`, { headers: { connection: 'Upgrade', upgrade: 'h2c' } }),
    'response',
  );
  expect(response.resume().statusCode).toBe(200);
});

test('a refusal in mid-subscription keeps its code', async () => {
  await world.admin.post(
    'mutation { domainTrack(input: {names: ["leaving.test"], group: "G"}) { __typename } }',
  );
  const events = (await world.admin.withKey({ group: 'G' })).subscribe(
    'subscription { domainUpdated(name: "leaving.test") { name } }',
  );
  await events.next();
  await world.admin.post('mutation { domainUntrack(names: ["leaving.test"]) { __typename } }');
  await expect(Array.fromAsync(events)).rejects.toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);
});
