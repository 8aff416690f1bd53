import type { ReactNode } from 'react';
import type { Problem } from '../api/client.ts';
import { mutate } from '../api/use-action.ts';
import { useQuery } from '../api/use-query.ts';
import {
  type AllowedFragment,
  BillingPortalDocument,
  CheckoutDocument,
  PlanUsageDocument,
} from '../generated/operations.ts';
import { ActionButton } from '../ui/buttons.tsx';
import { Await } from '../ui/feedback.tsx';
import { ago, counted, day, number, webUrl, words } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';

function leaveFor<Page extends { url: string | null; userErrors: Problem[] }>(page: Page): Page {
  const url = webUrl(page.url ?? '');
  if (url) location.assign(url);
  return page;
}

function Allowance({ label, used, limit }: { label: string } & AllowedFragment): ReactNode {
  return (
    <div className="field">
      <span>{label}</span>
      <p>
        <b>{number(used)}</b> {limit === null ? 'with no limit' : `of ${number(limit)}`}
      </p>
      {limit !== null && (
        <progress
          aria-label={label}
          className={used >= limit ? 'full' : undefined}
          value={used}
          max={limit}
        />
      )}
    </div>
  );
}

export function Plan(): ReactNode {
  return (
    <Card title="Plan and usage">
      <Await loaded={useQuery(PlanUsageDocument, {})}>
        {({ plans, planStatus: { plan, subscription, usage } }) => {
          if (!plan)
            return (
              <p>
                You track {counted(usage.trackedDomains.used, 'site')}. No plan applies to you, so nothing is
                limited.
              </p>
            );
          const isSubscribed =
            subscription !== null && !['canceled', 'incomplete_expired'].includes(subscription.status);
          const offers = isSubscribed ? [] : plans.filter(({ id, isForSale }) => isForSale && id !== plan.id);
          return (
            <>
              <p>
                You are on <b>{plan.name}</b>. Daily counts start again {ago(usage.resetsAt)}.{' '}
                {isSubscribed &&
                  subscription.periodEndsAt &&
                  `Subscription: ${words(subscription.status).toLowerCase()}, ${subscription.isEnding ? 'ends' : 'renews'} on ${day(subscription.periodEndsAt)}.`}
              </p>
              <div className="fields">
                <Allowance label="Tracked sites" {...usage.trackedDomains} />
                <Allowance label="Scans today" {...usage.scans} />
                <Allowance label="Rows exported today" {...usage.exportRows} />
              </div>
              {usage.domainsOverLimit > 0 && (
                <p className="notice warn">
                  Paused for lack of room: {counted(usage.domainsOverLimit, 'site')}.
                </p>
              )}
              {usage.domainsSlowed > 0 && (
                <p className="notice warn">
                  Scanned only every {plan.minRefreshHours} hours, less often than you asked:{' '}
                  {counted(usage.domainsSlowed, 'site')}.
                </p>
              )}
              <div className="row">
                {subscription && (
                  <ActionButton work={() => mutate(BillingPortalDocument, {}).then(leaveFor)}>
                    Manage the subscription
                  </ActionButton>
                )}
                {offers.map(({ id, name, description }) => (
                  <ActionButton
                    key={id}
                    title={description ?? undefined}
                    work={() => mutate(CheckoutDocument, { plan: id }).then(leaveFor)}
                  >
                    Subscribe to {name}
                  </ActionButton>
                ))}
                {!isSubscribed && offers.length === 0 && (
                  <p className="muted">For more room, pause some sites or ask your admin for another plan.</p>
                )}
              </div>
            </>
          );
        }}
      </Await>
    </Card>
  );
}
