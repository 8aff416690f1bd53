import { type ReactNode, useState } from 'react';
import { request } from '../api/client.ts';
import { mutate } from '../api/use-action.ts';
import { useList } from '../api/use-list.ts';
import { AcknowledgeDocument, IncidentsDocument } from '../generated/operations.ts';
import { domainPath, Link } from '../shell/router.tsx';
import { ActionButton } from '../ui/buttons.tsx';
import { AwaitList } from '../ui/feedback.tsx';
import { Tick } from '../ui/form.tsx';
import { words } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Ago, Badge } from '../ui/values.tsx';

export function Incidents(): ReactNode {
  const [showsEnded, setShowsEnded] = useState(false);
  const filter = showsEnded ? null : { isOpen: true };
  const list = useList(
    String(showsEnded),
    25,
    async (paging) => (await request(IncidentsDocument, { filter, ...paging })).incidents,
  );
  return (
    <Card
      title="Incidents"
      aside={
        <Tick label="Show ended ones" checked={showsEnded} onChange={() => setShowsEnded(!showsEnded)} />
      }
    >
      <AwaitList list={list}>
        {(incidents) => (
          <Table
            rows={incidents}
            keyOf={({ id }) => id}
            empty="None. An incident opens when a tracked site breaks one of your rules."
            columns={{
              State: ({ ending, acknowledgedAt }) =>
                ending ? (
                  <Badge tone={ending === 'RECOVERED' ? 'good' : 'plain'}>{words(ending)}</Badge>
                ) : (
                  <Badge tone={acknowledgedAt ? 'warn' : 'bad'}>
                    {acknowledgedAt ? 'Acknowledged' : 'Open'}
                  </Badge>
                ),
              Site: ({ domainName, url }) => <Link to={domainPath(domainName)}>{url ?? domainName}</Link>,
              What: ({ message }) => message,
              Started: ({ startedAt }) => <Ago time={startedAt} />,
              Actions: ({ id, ending, acknowledgedAt }) =>
                !ending &&
                !acknowledgedAt && (
                  <ActionButton work={() => mutate(AcknowledgeDocument, { id })}>Acknowledge</ActionButton>
                ),
            }}
          />
        )}
      </AwaitList>
    </Card>
  );
}
