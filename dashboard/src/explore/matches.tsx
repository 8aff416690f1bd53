import type { ReactNode } from 'react';
import { request } from '../api/client.ts';
import { useList } from '../api/use-list.ts';
import { type DomainFilter, type DomainOrder, MatchesDocument } from '../generated/operations.ts';
import { domainPath, Link, setParameter } from '../shell/router.tsx';
import { AwaitList } from '../ui/feedback.tsx';
import { Options } from '../ui/form.tsx';
import { ifKnown, listed } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Score, Status } from '../ui/values.tsx';

const ORDERS = new Map<string, [string, DomainOrder | null]>([
  ['', ['In any order', null]],
  ['name', ['By name', { field: 'NAME' }]],
  ['slowest', ['Slowest first', { field: 'MOBILE_PERFORMANCE_SCORE' }]],
  ['fastest', ['Fastest first', { field: 'MOBILE_PERFORMANCE_SCORE', descending: true }]],
  ['newest', ['Newest first', { field: 'FIRST_SEEN_AT', descending: true }]],
  ['expiry', ['Expiring first', { field: 'REGISTRATION_EXPIRES_AT' }]],
]);
const ORDER_LABELS = Object.fromEntries([...ORDERS].map(([name, [label]]) => [name, label]));
const TECHNOLOGIES_SHOWN = 3;

function firstFew(technologies: { name: string }[]): ReactNode {
  const names = technologies.map(({ name }) => name);
  const more = names.length - TECHNOLOGIES_SHOWN;
  return (
    <span title={listed(names)}>
      {listed(names.slice(0, TECHNOLOGIES_SHOWN))} {more > 0 && <span className="muted">+{more}</span>}
    </span>
  );
}

export function Matches({ filter, order }: { filter: DomainFilter; order: string }): ReactNode {
  const variables = { filter, orderBy: ORDERS.get(order)?.[1] };
  const list = useList(
    JSON.stringify(variables),
    50,
    async (paging) => (await request(MatchesDocument, { ...variables, ...paging })).domains,
  );
  const sorting = (
    <select aria-label="Order" value={order} onChange={(event) => setParameter('order', event.target.value)}>
      <Options options={ORDER_LABELS} />
    </select>
  );
  return (
    <Card title="Matches" aside={sorting}>
      <AwaitList list={list}>
        {(domains) => (
          <Table
            rows={domains}
            empty="No domain matches. Remove a condition, or scan those that are undecided."
            columns={{
              Domain: ({ name, site }) => (
                <>
                  <Link to={domainPath(name)}>{name}</Link>
                  <small className="clamped">
                    <bdi>{site?.title}</bdi>
                  </small>
                </>
              ),
              Status: ({ availability }) => <Status {...availability} />,
              Market: ({ market }) => market?.countryCode,
              Mobile: ({ lighthouse }) => <Score value={lighthouse?.performanceScore} />,
              Technologies: ({ technologies }) => ifKnown(technologies, firstFew),
            }}
          />
        )}
      </AwaitList>
    </Card>
  );
}
