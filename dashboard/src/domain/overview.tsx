import type { ReactNode } from 'react';
import {
  DomainOverviewDocument,
  type DomainOverviewQuery,
  type EmailVerdict,
} from '../generated/operations.ts';
import { Await } from '../ui/feedback.tsx';
import { ifKnown, listed, milliseconds, words, yesOrNo } from '../ui/format.ts';
import { Facts } from '../ui/layout.tsx';
import { Badge, ForeignLink, Status, type Tone } from '../ui/values.tsx';
import { Certificate, Dns, Hosting, Registration } from './infrastructure.tsx';
import { Section, useDomainQuery } from './section.tsx';

export type Found = NonNullable<DomainOverviewQuery['domain']>;

const VERDICT_TONES: Record<EmailVerdict, Tone> = {
  DELIVERABLE: 'good',
  RISKY: 'warn',
  UNDELIVERABLE: 'bad',
  UNKNOWN: 'plain',
};

function lines(values: string[], show: (value: string) => ReactNode = (value) => value): ReactNode {
  return values.length === 0 ? 'None' : values.map((value) => <div key={value}>{show(value)}</div>);
}

function Availability({ availability }: Found): ReactNode {
  if (!availability) return null;
  const { reason, finalUrl, responseTimeMs, isParked, variations } = availability;
  return (
    <>
      <Facts
        facts={{
          Status: (
            <>
              <Status status={availability.status} /> {reason}
            </>
          ),
          'Ends on': ifKnown(finalUrl, (url) => <ForeignLink url={url} />),
          'First byte': ifKnown(responseTimeMs, milliseconds),
          Parked: ifKnown(isParked, yesOrNo),
        }}
      />
      <details>
        <summary>With and without www and https</summary>
        <Facts
          facts={Object.fromEntries(variations.map((each) => [each.url, each.reason ?? each.statusCode]))}
        />
      </details>
    </>
  );
}

function About({ site, market, classification }: Found): ReactNode {
  return (
    site && (
      <Facts
        facts={{
          Title: site.title ?? 'None',
          Description: site.description ?? 'None',
          Languages: listed(site.languages),
          Market: market?.countryCode,
          Type: ifKnown(classification?.siteType, words),
          Category: ifKnown(classification?.category, words),
        }}
      />
    )
  );
}

function Contacts({ site, emailValidations }: Found): ReactNode {
  const email = (address: string): ReactNode => {
    const found = emailValidations?.find((each) => each.email === address);
    return (
      <>
        {address}{' '}
        {found && (
          <Badge tone={VERDICT_TONES[found.verdict]} title={found.reason}>
            {words(found.verdict)}
          </Badge>
        )}
      </>
    );
  };
  return (
    site && (
      <Facts
        facts={{
          Email: lines(site.emails, email),
          Phone: lines(site.phones),
          Address: lines(site.addresses),
          Profiles: lines(site.socialProfiles, (url) => (
            <ForeignLink url={url}>{/^https?:\/\/(?:www\.)?([^/]+)/.exec(url)?.[1]}</ForeignLink>
          )),
        }}
      />
    )
  );
}

function Technologies({ technologies }: Found): ReactNode {
  if (technologies?.length === 0) return <p className="muted">None were recognised.</p>;
  return (
    <div>
      {technologies?.map(({ name, version, categories, evidence }) => (
        <details key={name}>
          <summary>
            {name} {version} <small className="muted">{categories.join(', ')}</small>
          </summary>
          <ul className="evidence">
            {evidence.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}

export function Overview(): ReactNode {
  return (
    <Await loaded={useDomainQuery(DomainOverviewDocument, {})}>
      {({ domain }) =>
        domain && (
          <div className="masonry">
            <Section title="Screenshot" scanner="screenshot">
              {domain.screenshot?.image && (
                <img
                  className="screenshot"
                  src={domain.screenshot.image.path}
                  alt="The home page on a desktop"
                />
              )}
            </Section>
            <Section title="Availability" scanner="probe">
              <Availability {...domain} />
            </Section>
            <Section title="About" scanner="site">
              <About {...domain} />
            </Section>
            <Section title="Technologies" scanner="tech">
              <Technologies {...domain} />
            </Section>
            <Section title="Contacts" scanner="site">
              <Contacts {...domain} />
            </Section>
            <Section title="Hosting" scanner="geo">
              <Hosting {...domain} />
            </Section>
            <Section title="Certificate" scanner="tls">
              <Certificate {...domain} />
            </Section>
            <Section title="Registration" scanner="whois">
              <Registration {...domain} />
            </Section>
            <Section title="DNS" scanner="dns">
              <Dns {...domain} />
            </Section>
          </div>
        )
      }
    </Await>
  );
}
