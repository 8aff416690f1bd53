import { type ReactNode, use } from 'react';
import { ago, day, ifKnown, listed, words, yesOrNo } from '../ui/format.ts';
import { Facts } from '../ui/layout.tsx';
import { Badge, ForeignLink } from '../ui/values.tsx';
import type { Found } from './overview.tsx';
import { ShownDomain } from './section.tsx';

function expiry(time: string): string {
  return `${day(time)} (${ago(time)})`;
}

export function Hosting({ hosting }: Found): ReactNode {
  return (
    hosting && (
      <Facts
        facts={{
          Address: hosting.ipAddress ?? 'None',
          Place: [hosting.city, hosting.country].filter(Boolean).join(', ') || null,
          Network: ifKnown(hosting.asNumber, (number) => (
            <>
              {hosting.asName} (AS{number})<br />
              <small className="muted">
                Data: routeviews.org, nro.net, <ForeignLink url="https://db-ip.com">DB-IP</ForeignLink>
              </small>
            </>
          )),
        }}
      />
    )
  );
}

export function Certificate({ certificate }: Found): ReactNode {
  const hasLooked = use(ShownDomain).checks.some(
    ({ scanner, succeededAt }) => scanner === 'tls' && succeededAt,
  );
  if (!certificate) return hasLooked && <p>The site has no https.</p>;
  const { issuer, expiresAt, protocol, names, problems } = certificate;
  return (
    <Facts
      facts={{
        Expires: expiry(expiresAt),
        Issuer: issuer,
        Protocol: protocol,
        Names: listed(names),
        Problems:
          problems.length === 0
            ? 'None'
            : problems.map((problem) => (
                <Badge key={problem} tone="bad">
                  {words(problem)}
                </Badge>
              )),
      }}
    />
  );
}

export function Registration({ registration }: Found): ReactNode {
  if (!registration?.isRegistered) return registration && <p>The name is not registered.</p>;
  const { registrar, registeredAt, expiresAt, nameServers, statuses } = registration;
  return (
    <Facts
      facts={{
        Expires: ifKnown(expiresAt, expiry),
        Registered: ifKnown(registeredAt, day),
        Registrar: registrar,
        'Name servers': listed(nameServers),
        Statuses: listed(statuses),
      }}
    />
  );
}

export function Dns({ dns }: Found): ReactNode {
  if (!dns?.nameExists) return dns && <p>The name does not exist in DNS.</p>;
  const byType = [...Map.groupBy(dns.records, ({ type }) => type)].map(
    ([type, records]) =>
      [
        type,
        records.map(({ value }, index) => (
          <div key={index}>
            <code>{value}</code>
          </div>
        )),
      ] as const,
  );
  return (
    <Facts facts={{ 'Accepts mail': ifKnown(dns.acceptsMail, yesOrNo), ...Object.fromEntries(byType) }} />
  );
}
