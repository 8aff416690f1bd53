import { type ReactNode, useState } from 'react';
import { mutate, type Payload } from '../api/use-action.ts';
import { useQuery } from '../api/use-query.ts';
import {
  type AlertChannelKind,
  AlertChannelsDocument,
  type AlertChannelsQuery,
  CreateAlertChannelDocument,
  DeleteAlertChannelDocument,
  EnableAlertChannelDocument,
  TestAlertChannelDocument,
} from '../generated/operations.ts';
import { ActionButton, ConfirmButton, DialogButton } from '../ui/buttons.tsx';
import { Await, Secret } from '../ui/feedback.tsx';
import { Choice, Field, Form, textOf } from '../ui/form.tsx';
import { ifKnown, words } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { GroupField } from '../ui/suggesting-input.tsx';
import { Ago, Badge } from '../ui/values.tsx';
import { describeScope } from './scope.tsx';

const KINDS: Record<AlertChannelKind, string> = { EMAIL: 'Email', SLACK: 'Slack', WEBHOOK: 'Webhook' };
const TONES = { DELIVERED: 'good', FAILED: 'bad', PENDING: 'info' } as const;

function ChannelForm({
  close,
  onSecret,
}: {
  close: () => void;
  onSecret: (secret: string | null) => void;
}): ReactNode {
  const [kind, setKind] = useState<AlertChannelKind>('EMAIL');
  const send = async (values: FormData): Promise<Payload> => {
    const input = {
      kind,
      name: textOf(values, 'name') ?? '',
      destination: textOf(values, 'destination') ?? '',
      group: textOf(values, 'group'),
    };
    const result = await mutate(CreateAlertChannelDocument, { input });
    onSecret(result.secret);
    return result;
  };
  return (
    <Form submit="Save channel" send={send} onDone={close} onCancel={close}>
      <div className="fields">
        <Field label="Name" name="name" required />
        <Choice
          label="Kind"
          options={KINDS}
          value={kind}
          onChange={(event) => setKind(event.target.value as AlertChannelKind)}
        />
      </div>
      <Field
        label={kind === 'EMAIL' ? 'Email address' : 'URL'}
        name="destination"
        type={kind === 'EMAIL' ? 'email' : 'url'}
        required
      />
      <GroupField placeholder="All sites" />
    </Form>
  );
}

function delivery({
  state,
  createdAt,
  lastError,
}: AlertChannelsQuery['alertDeliveries']['nodes'][number]): ReactNode {
  return (
    <>
      <Badge tone={TONES[state]}>{words(state)}</Badge> <Ago time={createdAt} />
      <small>{lastError}</small>
    </>
  );
}

export function Channels(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  return (
    <Card
      title="Channels"
      aside={
        <DialogButton label="New channel">
          {(close) => <ChannelForm close={close} onSecret={setSecret} />}
        </DialogButton>
      }
    >
      {secret && <Secret label="This secret signs the webhook's messages." value={secret} />}
      <Await loaded={useQuery(AlertChannelsDocument, {})}>
        {({ alertChannels, alertDeliveries }) => (
          <Table
            rows={alertChannels}
            keyOf={({ id }) => id}
            empty="Alerts show only here. Add a channel to get them by email, Slack or webhook."
            columns={{
              Name: ({ name, isEnabled, disabledReason }) => (
                <>
                  {name} {!isEnabled && <Badge>Off</Badge>}
                  <small>{disabledReason}</small>
                </>
              ),
              To: ({ kind, destination }) => `${KINDS[kind]}: ${destination}`,
              For: describeScope,
              'Last message': ({ id }) =>
                ifKnown(
                  alertDeliveries.nodes.find(({ channelId }) => channelId === id),
                  delivery,
                ),
              Actions: ({ id, name, isEnabled }) => (
                <>
                  <ActionButton work={() => mutate(TestAlertChannelDocument, { id })}>Test</ActionButton>
                  <ActionButton
                    work={() => mutate(EnableAlertChannelDocument, { id, isEnabled: !isEnabled })}
                  >
                    {isEnabled ? 'Turn off' : 'Turn on'}
                  </ActionButton>
                  <ConfirmButton
                    label="Delete"
                    question={`Delete the channel “${name}”?`}
                    work={() => mutate(DeleteAlertChannelDocument, { id })}
                  />
                </>
              ),
            }}
          />
        )}
      </Await>
    </Card>
  );
}
