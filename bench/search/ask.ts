import type { Count } from '../../src/model/search.ts';
import { median } from '../figures.ts';
import { post } from '../server-process.ts';
import type { Question } from './questions.ts';

const PAGE_ROWS = 50;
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

/** The times of a trivial request, while the widest filter allowed is being counted. */
export async function besideHeavySearch({
  url,
  token,
}: Asker): Promise<{ heavyMs: number; others: number[] }> {
  const or = Array.from({ length: 249 }, (_, index) => ({ firstSeenAt: { gte: new Date(index) } }));
  const started = performance.now();
  const heavy = { ms: 0 };
  const counting = timed({ url, token, rounds: 0 }, COUNT, { filter: { or } }).finally(
    () => (heavy.ms = performance.now() - started),
  );
  const others: number[] = [];
  const asking = async (): Promise<void> => {
    while (heavy.ms === 0)
      others.push((await timed({ url, token, rounds: 1 }, '{ answer: viewer { id } }', {}))[1]);
  };
  await Promise.all([counting, asking()]);
  return { heavyMs: heavy.ms, others };
}
