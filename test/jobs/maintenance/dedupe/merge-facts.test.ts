import { expect, test } from 'vitest';
import { mergeFacts } from '../../../../src/jobs/maintenance/dedupe/merge-facts.ts';

const [OLD, NEW] = [new Date(1000), new Date(2000)];
const NONE = new Set<string>();

test('the newer look wins, scanner by scanner', () => {
  const clean = { last_enriched: OLD, title: 'Old', whois_found_at: NEW, registrar: 'New' };
  const stray = { last_enriched: NEW, title: 'New', whois_found_at: OLD, registrar: 'Old' };
  expect(mergeFacts(clean, stray, NONE)).toEqual({
    values: { last_enriched: NEW, title: 'New' },
    conflicts: ['title', 'registrar'],
  });
});

test('an empty value erases nothing, but zero and false are values', () => {
  const clean = { last_enriched: OLD, title: 'A', description: 'B', emails: ['a@b.test'], h1_count: 2 };
  const stray = { last_enriched: NEW, title: ' ', description: null, emails: [], h1_count: 0, status: false };
  expect(mergeFacts(clean, stray, NONE).values).toEqual({ last_enriched: NEW, h1_count: 0, status: false });
});

test('an older value fills a gap, unless our own scanner has since found none', () => {
  const clean = { last_enriched: NEW, emails: [] };
  const stray = { last_enriched: OLD, emails: ['a@b.test'] };
  expect(mergeFacts(clean, stray, NONE).values).toEqual({ emails: ['a@b.test'] });
  expect(mergeFacts(clean, stray, new Set(['site']))).toEqual({ values: {}, conflicts: ['emails'] });
});

test('empty text is carried over only from a dated look', () => {
  const stray = { recon_found_at: OLD, waf_name: '', site_type: '' };
  expect(mergeFacts({}, stray, NONE).values).toEqual({ recon_found_at: OLD, waf_name: '' });
});
