import type { ReactNode } from 'react';
import { request } from '../api/client.ts';
import { mutate, type Payload } from '../api/use-action.ts';
import { useList } from '../api/use-list.ts';
import {
  AlertMutesDocument,
  DeleteAlertMuteDocument,
  SetAlertMuteDocument,
} from '../generated/operations.ts';
import { ActionButton, DialogButton } from '../ui/buttons.tsx';
import { AwaitList } from '../ui/feedback.tsx';
import { Choice, Form, numberOf } from '../ui/form.tsx';
import { moment } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { describeScope, ScopeFields, scopeOf } from './scope.tsx';

function mute(values: FormData): Promise<Payload> {
  const until = new Date(Date.now() + (numberOf(values, 'hours') ?? 0) * 3_600_000).toISOString();
  return mutate(SetAlertMuteDocument, { input: { ...scopeOf(values), until } });
}

export function Mutes(): ReactNode {
  const list = useList('', 50, async (paging) => (await request(AlertMutesDocument, paging)).alertMutes);
  const add = (
    <DialogButton label="Mute">
      {(close) => (
        <Form submit="Mute" send={mute} onDone={close} onCancel={close}>
          <ScopeFields />
          <Choice
            label="How long"
            name="hours"
            options={{ 1: 'An hour', 24: 'A day', 168: 'A week', 720: '30 days' }}
          />
        </Form>
      )}
    </DialogButton>
  );
  return (
    <Card title="Muted" aside={add}>
      <AwaitList list={list}>
        {(mutes) => (
          <Table
            rows={mutes}
            keyOf={({ id }) => id}
            empty="Nothing is muted."
            columns={{
              For: describeScope,
              Until: ({ until }) => moment(until),
              Actions: ({ id }) => (
                <ActionButton work={() => mutate(DeleteAlertMuteDocument, { id })}>Unmute</ActionButton>
              ),
            }}
          />
        )}
      </AwaitList>
    </Card>
  );
}
