import { expect, test } from 'vitest';
import { SampleWalk } from '../../../src/jobs/tags/sample-walk.ts';
import { ScanFailure } from '../../../src/model/outcome.ts';

const seen = (url, more = {}) => ({
  page: { url, failure: null, doubt: null, banner: null, tags: [] },
  links: [],
  isRefused: false,
  ...more,
});

/** Each step is taken from a note, as another visit would. */
async function walk(links, limit, lookAt, stepMs = 0) {
  let [current, now] = [SampleWalk.start('/', '/', links, limit), 0];
  const jobs = [];
  const job = async (urls) => (
    jobs.push(urls.join(' ')),
    (now += stepMs),
    urls.map((url) => lookAt(url, urls))
  );
  while (!current.isOver) {
    await current.step(job, () => now);
    current = SampleWalk.resume(current.toNote(), '/');
  }
  return { jobs, pages: current.pages.map(({ url, failure }) => failure ?? url) };
}

test('goes breadth first up to its limit, and counts no page twice', async () => {
  const site = { a: seen('a', { links: ['/', 'e', 'f', 'g'] }), b: seen('a'), c: seen('c', { page: null }) };
  expect(await walk(['/', 'a', 'b', 'c', 'd'], 4, (url) => site[url] ?? seen(url))).toEqual({
    jobs: ['a b c', 'd e f'],
    pages: ['a', 'd', 'e', 'f'],
  });
});

test('blames a failed browser only on a page that fails alone', async () => {
  const lookAt = (url, urls) => {
    if (url === 'b' || (url === 'f' && urls.length > 1)) throw new ScanFailure('browser-failed', 'Crashed.');
    return seen(url);
  };
  expect(await walk([...'abcdefgh'], 10, lookAt)).toEqual({
    jobs: ['a b c', 'a', 'b', 'c', 'd e f', 'd', 'e', 'f', 'g h'],
    pages: ['a', 'Crashed.', ...'cdefgh'],
  });
});

test('ends at a refusal, and when its time is used up', async () => {
  const links = [...'abcdefghi'];
  expect((await walk(links, 9, (url) => seen(url, { isRefused: url === 'a' }))).jobs).toEqual(['a b c']);
  expect((await walk(links, 9, (url) => seen(url), 135_000)).jobs).toEqual(['a b c', 'd e f']);
});

test("passes on a fault that is no page's, and is not resumed for another home page", async () => {
  const started = SampleWalk.start('/', '/', ['a'], 1);
  await expect(started.step(() => Promise.reject(new Error('Stopped')), Date.now)).rejects.toThrow('Stopped');
  expect(SampleWalk.resume(started.toNote(), '/moved')).toBeNull();
});
