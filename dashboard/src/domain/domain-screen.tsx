import type { ReactNode } from 'react';
import { useQuery } from '../api/use-query.ts';
import { useSubscription } from '../api/use-subscription.ts';
import { DomainHeadDocument, type DomainHeadQuery, DomainUpdatedDocument } from '../generated/operations.ts';
import { AddSites } from '../portfolio/add-sites.tsx';
import { interval } from '../portfolio/interval.tsx';
import { SiteActions } from '../portfolio/site-actions.tsx';
import { useAddress } from '../shell/router.tsx';
import { DialogButton } from '../ui/buttons.tsx';
import { Await } from '../ui/feedback.tsx';
import { Empty, ScreenHeading, Tabs } from '../ui/layout.tsx';
import { Badge, ForeignLink, Status } from '../ui/values.tsx';
import { Checks } from './checks.tsx';
import { Overview } from './overview.tsx';
import { Pages } from './pages.tsx';
import { Performance } from './performance.tsx';
import { ScanButtons, ScanProgress, useScans } from './scan.tsx';
import { ShownDomain } from './section.tsx';
import { Security } from './security.tsx';
import { Tags } from './tags.tsx';
import { Timeline } from './timeline.tsx';

type Head = NonNullable<DomainHeadQuery['domain']>;

const TABS = {
  Overview: <Overview />,
  Performance: <Performance />,
  Tags: <Tags />,
  Security: <Security />,
  Pages: <Pages />,
  Timeline: <Timeline />,
  Checks: <Checks />,
};

function Tracking({ name, tracking }: { name: string; tracking: Head['tracking'] }): ReactNode {
  if (!tracking)
    return <DialogButton label="Track">{(close) => <AddSites names={name} close={close} />}</DialogButton>;
  const { group, effectiveRefreshHours, isOverLimit } = tracking;
  return (
    <>
      {group && <Badge>{group}</Badge>}
      <span className="muted">
        {effectiveRefreshHours
          ? interval(effectiveRefreshHours)
          : isOverLimit
            ? 'Paused: your plan has no room for it'
            : 'Paused'}
      </span>
      <div className="row">
        <SiteActions names={[name]} current={tracking} />
      </div>
    </>
  );
}

export function DomainScreen({ name }: { name: string }): ReactNode {
  const tab = useAddress().searchParams.get('tab');
  const head = useQuery(DomainHeadDocument, { name });
  const domain = head.data?.domain;
  const { scans, watch, dismiss } = useScans(domain?.name);
  useSubscription(DomainUpdatedDocument, domain ? { name: domain.name } : null, head.reload);
  const steps = scans
    .flatMap((scan) => scan.steps)
    .filter(({ state }) => state === 'QUEUED' || state === 'RUNNING');
  const status = domain && (
    <>
      <Status {...domain.availability} />
      {domain.unicodeName !== domain.name && domain.name}
      {domain.availability?.finalUrl && <ForeignLink url={domain.availability.finalUrl}>Visit</ForeignLink>}
    </>
  );

  return (
    <>
      <ScreenHeading title={domain?.unicodeName ?? name} note={status}>
        <ScanButtons domain={name} onStart={watch} />
      </ScreenHeading>
      <Await loaded={head}>
        {() =>
          !domain ? (
            <Empty title="Nothing is known about this domain yet">
              <p>Scan it once, or track it to keep it fresh.</p>
              <div>
                <Tracking name={name} tracking={null} />
              </div>
            </Empty>
          ) : (
            <ShownDomain
              value={{ name: domain.name, isTracked: !!domain.tracking, checks: domain.checks, steps }}
            >
              <div className="row">
                <p className="muted lead">
                  <bdi>{domain.availability?.reason ?? domain.site?.title}</bdi>
                </p>
                <Tracking name={domain.name} tracking={domain.tracking} />
              </div>
              {scans.map((scan) => (
                <ScanProgress key={scan.id} scan={scan} dismiss={() => dismiss(scan.id)} />
              ))}
              <Tabs tabs={TABS} chosen={tab} />
            </ShownDomain>
          )
        }
      </Await>
    </>
  );
}
