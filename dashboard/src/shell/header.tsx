import type { ReactNode } from 'react';
import { refreshAll } from '../api/client.ts';
import { useQuery } from '../api/use-query.ts';
import { useSubscription } from '../api/use-subscription.ts';
import { AlertRaisedDocument, OpenIncidentsDocument } from '../generated/operations.ts';
import { DomainSearch } from './domain-search.tsx';
import frog from './frog.svg';
import { Link, useAddress } from './router.tsx';

const SCREENS = { '/': 'Portfolio', '/explore': 'Explore', '/alerts': 'Alerts', '/account': 'Account' };

function IncidentCount(): ReactNode {
  const incidents = useQuery(OpenIncidentsDocument, {}).data?.incidents;
  useSubscription(AlertRaisedDocument, incidents ? {} : null, refreshAll);
  const count = incidents?.nodes.filter(({ acknowledgedAt }) => !acknowledgedAt).length;
  if (!count) return null;
  return (
    <span className="badge bad">
      {count}
      {incidents?.pageInfo.hasNextPage && '+'}
      <span className="unseen"> unacknowledged</span>
    </span>
  );
}

export function Header(): ReactNode {
  const { pathname } = useAddress();
  return (
    <header className="top">
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <span className="brand">
        <img src={frog} alt="" width={22} height={22} /> Blue Frog
      </span>
      <nav aria-label="Screens">
        {Object.entries(SCREENS).map(([path, name]) => (
          <Link key={path} to={path} aria-current={path === pathname ? 'page' : undefined}>
            {name}
            {path === '/alerts' && <IncidentCount />}
          </Link>
        ))}
      </nav>
      <DomainSearch />
    </header>
  );
}
