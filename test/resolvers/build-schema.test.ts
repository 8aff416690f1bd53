import { getNamedType, getNullableType, isObjectType, validateSchema } from 'graphql';
import { expect, test, vi } from 'vitest';
import { apiSchema } from '../../src/resolvers/build-schema.ts';
import { page } from '../../testnet/handlers.ts';
import { TrackDomainsDocument } from '../generated/operations.ts';
import { useApi } from '../support/api.ts';

const world = useApi();

/** Every field that needs no argument, without going round in circles. */
function everything(type, above = []) {
  const selections = Object.values(type.getFields()).flatMap((field) => {
    const inner = getNamedType(field.type);
    // A connection is read once for each of its owners.
    if (inner.name.endsWith('Connection')) return [];
    if (field.args.some((arg) => arg.type !== getNullableType(arg.type)) || [...above, type].includes(inner))
      return [];
    return isObjectType(inner) ? `${field.name} ${everything(inner, [...above, type])}` : field.name;
  });
  return `{ ${selections.join(' ')} }`;
}

test('the schema is valid', () => {
  expect(validateSchema(apiSchema())).toEqual([]);
});

test('every field of a domain can be read, and more domains take no more store calls', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `site${index}.test`);
  world.net.add(...names.map((name) => ({ name, handler: page(name) })));
  await world.admin.run(TrackDomainsDocument, { input: { names } });
  await world.app.runner.runDue();

  const reads = ['getMany', 'getPartitions', 'range'].map((method) => vi.spyOn(world.app.store, method));
  const callsFor = async (first) => {
    for (const read of reads) read.mockClear();
    const fields = everything(apiSchema().getType('Domain'));
    const { data, errors } = await world.admin.post(
      `{ viewer { trackedDomains(first: ${first}) { nodes { domain ${fields} } } } }`,
    );
    expect(errors).toBeUndefined();
    expect(data.viewer.trackedDomains.nodes).toHaveLength(first);
    for (const { domain } of data.viewer.trackedDomains.nodes) expect(domain.site.title).toBe(domain.name);
    return reads.flatMap((read) => read.mock.calls).length;
  };
  expect(await callsFor(20)).toBe(await callsFor(2));
});
