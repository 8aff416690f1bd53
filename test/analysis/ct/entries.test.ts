import { X509Certificate } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEntries, readTile } from '../../../src/analysis/ct/entries.ts';
import { ctEntry } from '../../../testnet/ct-entries.ts';

const reply = (...leaves: Buffer[]) =>
  Buffer.from(JSON.stringify({ entries: leaves.map((leaf) => ({ leaf_input: leaf.toString('base64') })) }));
const certificate = await ctEntry(['a.test', '*.a.test'], { addresses: ['192.0.2.1'] });
const precertificate = await ctEntry(['b.test'], { isPrecertificate: true });
const tile = Buffer.concat([certificate.tileLeaf, precertificate.tileLeaf]);

test('both kinds of log give the names that OpenSSL reads in the certificate', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.domain(), { minLength: 1, maxLength: 12, size: 'max' }),
    fc.boolean(),
    fc.integer({ min: 0, max: 2 ** 41 }),
    async (names, isPrecertificate, loggedAt) => {
      const { der, leafInput, tileLeaf } = await ctEntry(names, { isPrecertificate, loggedAt });
      expect(new X509Certificate(der).subjectAltName).toBe(names.map((name) => `DNS:${name}`).join(', '));
      const entries = [{ kind: isPrecertificate ? 'precertificates' : 'certificates', loggedAt, names }];
      expect(readEntries(reply(leafInput))).toEqual({ entries });
      expect(readTile(tileLeaf, 1)).toEqual({ entries });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.for([
  ['no subject, and so critical names', ['a.test'], { commonName: '' }, ['a.test']],
  ['only a common name', [], { commonName: 'old.test' }, ['old.test']],
  ['the name of an authority', [], { commonName: 'Example CA 2.0' }, []],
  ['only an address', [], { commonName: '192.0.2.1', addresses: ['192.0.2.1'] }, []],
])('reads a certificate with %s', async ([, names, options, found]) => {
  expect(readTile((await ctEntry(names, options)).tileLeaf, 1)).toMatchObject({
    entries: [{ names: found }],
  });
});

test('a tile that is cut anywhere, or has entries to spare, is refused whole', () => {
  expect(readTile(tile, 2).entries.map(({ names }) => names)).toEqual([['a.test', '*.a.test'], ['b.test']]);
  for (let length = 0; length < tile.length; length++)
    expect(readTile(tile.subarray(0, length), 2)).toEqual({ problem: 'is cut short' });
  expect(readTile(tile, 1)).toEqual({ problem: 'has more than its 1 entries' });
});

test('a leaf that is cut anywhere is unreadable, and spoils no other', () => {
  for (let length = 0; length < precertificate.leafInput.length; length++) {
    const { entries } = readEntries(
      reply(precertificate.leafInput.subarray(0, length), certificate.leafInput),
    );
    expect(entries.map(({ kind }) => kind)).toEqual(['unreadable-entries', 'certificates']);
  }
});

test('changed bytes never throw, and never change the number of entries', () => {
  const changes = fc.array(fc.tuple(fc.nat(2000), fc.nat(255)), { minLength: 1 });
  const property = fc.property(changes, (edits) => {
    const spoil = (bytes) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of edits) copy[at % copy.length] = value;
      return copy;
    };
    const leaves = [certificate.leafInput, precertificate.leafInput].map(spoil);
    expect(readEntries(reply(...leaves)).entries).toHaveLength(2);
    const page = readTile(spoil(tile), 2);
    expect('problem' in page || page.entries.length === 2).toBe(true);
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

test.for(['<html>', 'null', '{"error":"busy"}', '{"entries":[null]}', '{"entries":[{"leaf_input":"AA'])(
  '%s is no page of entries',
  (text) => expect(readEntries(Buffer.from(text))).toHaveProperty('problem'),
);
