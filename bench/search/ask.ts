import { setTimeout as sleep } from 'node:timers/promises';
import type { Count } from '../../src/model/search.ts';
import { median } from '../figures.ts';
import { post } from '../server-process.ts';
import { countRows } from './export-rate.ts';
import type { Question } from './questions.ts';

const PAGE_ROWS = 50;
const PAUSE_MS = 20;
const PAGE = `query ($filter: DomainFilter, $orderBy: DomainOrder) {
  answer: domains(filter: $filter, orderBy: $orderBy, first: ${PAGE_ROWS}) {
    nodes { name availability { status } site { title } }
    pageInfo { hasNextPage endCursor }
  }
}`;
const COUNT = 'query ($filter: DomainFilter) { answer: domainCount(filter: $filter) { value isExact } }';
const FACETS = `query ($filter: DomainFilter) {
  answer: domainFacets(filter: $filter, fields: [TECHNOLOGY, MARKET_COUNTRY, TLD, SITE_CATEGORY, AS_NUMBER]) {
    total isExact unknown values { value count }
  }
}`;

const LIGHT = '{ answer: domains(filter: { tld: ["de"] }, first: 10) { nodes { name site { title } } } }';
const EXPORT = `mutation ($limit: Int) {
  answer: exportCreate(input: { kind: DOMAINS, limit: $limit }) { link { url } userErrors { message } }
}`;

export interface Asker {
  url: string;
  token: string;
  rounds: number;
}

export interface Answer {
  /** Null for an order that was refused. */
  rows: number | null;
  count: Count;
  ms: { page: number; count: number; facets: number };
}

async function timed<T>(
  { url, token, rounds }: Asker,
  query: string,
  variables: object,
): Promise<[T | null, number]> {
  const times: number[] = [];
  let reply: {
    data?: { answer: T } | null;
    errors?: { message: string; extensions: { field?: string[] } }[];
  } = {};
  // Round 0 only warms up.
  for (let round = 0; round <= rounds; round++) {
    const started = performance.now();
    reply = (await (await post(url, query, variables, token)).json()) as typeof reply;
    if (round > 0) times.push(performance.now() - started);
  }
  const [error] = reply.errors ?? [];
  if (error && error.extensions.field?.[0] !== 'orderBy') throw new Error(error.message);
  return [reply.data?.answer ?? null, median(times)];
}

/** Times a question's first page, count and facets over HTTP, and throws if they do not fit its number of matches. */
export async function ask(
  asker: Asker,
  { title, filter, orderBy }: Question,
  matches: number,
): Promise<Answer> {
  const [page, pageMs] = await timed<{ nodes: unknown[]; pageInfo: { hasNextPage: boolean } }>(asker, PAGE, {
    filter,
    orderBy,
  });
  const [count, countMs] = await timed<Count>(asker, COUNT, { filter });
  const [facets, facetsMs] = await timed<{ total: number }[]>(asker, FACETS, { filter });
  const rows = page?.nodes.length ?? null;
  const isRight =
    count !== null &&
    (count.isExact ? count.value === matches : count.value <= matches) &&
    facets?.every(({ total }) => total === count.value) &&
    (page === null || rows === Math.min(PAGE_ROWS, matches) || (!count.isExact && page.pageInfo.hasNextPage));
  if (!isRight)
    throw new Error(`"${title}" has ${matches} matches, but got ${JSON.stringify({ rows, count })}`);
  return { rows, count, ms: { page: pageMs, count: countMs, facets: facetsMs } };
}

/** The times of a light search by the same user, again and again until the work is over. */
export async function beside(
  asker: Asker,
  work: Promise<unknown>,
): Promise<{ ms: number; others: number[] }> {
  const started = performance.now();
  const took = { ms: 0 };
  const others: number[] = [];
  const asking = async (): Promise<void> => {
    do {
      const asked = performance.now();
      await timed({ ...asker, rounds: 0 }, LIGHT, {});
      others.push(performance.now() - asked);
      await sleep(PAUSE_MS);
    } while (took.ms === 0);
  };
  await Promise.all([work.finally(() => (took.ms = performance.now() - started)), asking()]);
  return { ...took, others };
}

export function countWidestFilter(asker: Asker): Promise<unknown> {
  const or = Array.from({ length: 249 }, (_, index) => ({ firstSeenAt: { gte: new Date(index) } }));
  return timed({ ...asker, rounds: 0 }, COUNT, { filter: { or } });
}

export async function download(asker: Asker, limit: number): Promise<void> {
  const [payload] = await timed<{ link: { url: string } | null }>({ ...asker, rounds: 0 }, EXPORT, { limit });
  if (!payload?.link) throw new Error(`The export was refused: ${JSON.stringify(payload)}`);
  const rows = await countRows((await fetch(payload.link.url)).body as AsyncIterable<Uint8Array>);
  if (rows !== limit) throw new Error(`An export of ${limit} rows had ${rows}`);
}
