import { expect, test } from 'vitest';
import { apiKeys, userApiKeys } from '../../src/datasources/tables/profiles.ts';
import * as operations from '../generated/operations.ts';
import { useApi } from '../support/api.ts';
import { onEachStore } from '../support/stores.ts';

const {
  CreateKeyDocument,
  CreateUserDocument,
  ReadDomainDocument,
  ReadViewerDocument,
  RevokeKeyDocument,
  TrackDomainsDocument,
} = operations;

onEachStore('accounts and keys', (kind) => {
  const world = useApi({}, kind);

  test('profile and billing keep what is omitted, clear what is null, and are private', async () => {
    const api = await world.admin.newMember();
    expect((await api.run(ReadViewerDocument)).viewer).toMatchObject({ role: 'MEMBER', billing: null });
    const profile = async (input) =>
      (await api.run(operations.UpdateProfileDocument, { input })).profileUpdate;
    await profile({ firstName: ' First ', lastName: 'Last' });
    expect((await profile({ lastName: null })).user.profile).toMatchObject({
      firstName: 'First',
      lastName: null,
    });
    expect((await profile({ firstName: 'Lost', email: 'nope' })).userErrors).toMatchObject([
      { field: ['input', 'email'] },
    ]);
    expect((await profile({ phone: '1'.repeat(501) })).userErrors).toMatchObject([
      { field: ['input', 'phone'] },
    ]);
    await api.run(operations.UpdateBillingDocument, { input: { name: "Robert'); --", city: 'Köln' } });
    await api.run(operations.UpdateBillingDocument, { input: { city: null, country: 'DE' } });
    expect((await api.run(ReadViewerDocument)).viewer).toMatchObject({
      profile: { firstName: 'First' },
      billing: { name: "Robert'); --", city: null, country: 'DE', plan: null },
    });
    expect((await world.admin.run(ReadViewerDocument)).viewer).toMatchObject({
      profile: { firstName: null },
      billing: null,
    });
  });

  test('only admins make users and keys for others, and an address makes one user', async () => {
    const create = async (api, email) => (await api.run(CreateUserDocument, { input: { email } })).userCreate;
    const made = await Promise.all(
      ['Team@agency.test', 'team@agency.test'].map((email) => create(world.admin, email)),
    );
    expect(made.flatMap(({ userErrors }) => userErrors)).toMatchObject([
      { code: 'INVALID', field: ['input', 'email'] },
    ]);

    const member = await world.admin.newMember();
    const key = async (api, userId) =>
      (await api.run(CreateKeyDocument, { input: { name: 'K', userId } })).apiKeyCreate;
    expect((await create(member, 'new@agency.test')).userErrors).toMatchObject([{ code: 'FORBIDDEN' }]);
    expect(await key(member, 'admin')).toMatchObject({ token: null, userErrors: [{ code: 'FORBIDDEN' }] });
    expect((await key(world.admin, '')).userErrors).toMatchObject([
      { code: 'NOT_FOUND', field: ['input', 'userId'] },
    ]);
  });

  test('a token is stored only as a hash, and stops working when its owner revokes it', async () => {
    const [owner, stranger] = [await world.admin.newMember(), await world.admin.newMember()];
    const spare = await owner.withKey();
    for (const table of [apiKeys, userApiKeys]) {
      const { rows } = await world.app.store.scan(table, { limit: 1000 });
      expect(JSON.stringify(rows)).toContain(spare.keyId);
      expect(JSON.stringify(rows)).not.toContain(spare.token);
    }
    const revoke = async (api) =>
      (await api.run(RevokeKeyDocument, { id: spare.keyId })).apiKeyRevoke.userErrors;
    expect(await revoke(stranger)).toMatchObject([{ code: 'NOT_FOUND' }]);
    expect(await revoke(owner)).toEqual([]);
    expect(await spare.post(ReadViewerDocument)).toMatchObject({
      status: 401,
      errors: [{ extensions: { code: 'TOKEN_REVOKED' } }],
    });
    expect((await owner.run(ReadViewerDocument)).viewer.apiKeys).toMatchObject([{ id: owner.keyId }]);
  });

  test("a group's key reads that group's domains and nothing else", async () => {
    await world.admin.run(TrackDomainsDocument, {
      input: { names: ['acme.test', 'shop.rival.test'], group: 'Acme' },
    });
    await world.admin.run(TrackDomainsDocument, { input: { names: ['rival.test'], group: 'Rival' } });
    const { scan } = (await world.admin.run(operations.RequestScanDocument, { domain: 'acme.test' }))
      .scanRequest;
    const api = await world.admin.withKey({ group: 'Acme' });

    const read = async (name) => (await api.run(ReadDomainDocument, { name })).domain;
    expect(await read('shop.rival.test')).toMatchObject({
      tracking: { group: 'Acme' },
      parent: null,
      userManaged: null,
    });
    expect(await read('rival.test')).toBeNull();
    expect(await api.run(operations.FindDomainsDocument)).toMatchObject({
      domainCount: { value: 2 },
      domains: { nodes: [{ name: 'acme.test' }, { name: 'shop.rival.test' }] },
    });
    const listed = async (group) =>
      (await api.run(operations.ListTrackedDocument, { group })).viewer.trackedDomains.edges;
    expect([(await listed(null)).length, (await listed('Rival')).length]).toEqual([2, 0]);
    expect((await api.run(operations.ReadScanDocument, { id: scan.id })).scan).toBeNull();
    for (const field of [
      'profile { email }',
      'billing { name }',
      'scans { nodes { id } }',
      'apiKeys { id }',
    ]) {
      expect((await api.post(`{ viewer { ${field} } }`)).errors, field).toMatchObject([
        { extensions: { code: 'FORBIDDEN' } },
      ]);
    }
    const [refused] = await Array.fromAsync(
      api.subscribe('subscription { domainUpdated(name: "rival.test") { name } }'),
    );
    expect(refused.errors).toMatchObject([{ extensions: { code: 'NOT_FOUND' } }]);
  });
});
