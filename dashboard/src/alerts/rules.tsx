import { type ReactNode, useState } from 'react';
import { request } from '../api/client.ts';
import { mutate, type Payload } from '../api/use-action.ts';
import { useList } from '../api/use-list.ts';
import {
  type AlertKind,
  type AlertMetric,
  AlertRulesDocument,
  type AlertRulesQuery,
  DeleteAlertRuleDocument,
  SetAlertRuleDocument,
} from '../generated/operations.ts';
import { ConfirmButton, DialogButton } from '../ui/buttons.tsx';
import { AwaitList } from '../ui/feedback.tsx';
import { Choice, Field, Form, listOf, numberOf, textOf, Tick } from '../ui/form.tsx';
import { words } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Badge } from '../ui/values.tsx';
import { describeScope, ScopeFields, scopeOf } from './scope.tsx';

const KINDS: Record<AlertKind, string> = {
  DOWN: 'The site is down',
  SCORE_BELOW: 'A score is low',
  SCORE_DROP: 'A score drops',
  CERTIFICATE_EXPIRING: 'The certificate nears expiry',
  REGISTRATION_EXPIRING: 'The registration nears expiry',
  TAG_LOST: 'A tag is lost',
  CONSENT_PROBLEM: 'A tag fires without consent',
  NAME_SERVERS_CHANGED: 'The name servers change',
};

const METRICS = Object.fromEntries(
  ['MOBILE', 'DESKTOP'].flatMap((device) =>
    ['PERFORMANCE', 'ACCESSIBILITY', 'BEST_PRACTICES', 'SEO'].map((category) => [
      `${device}_${category}_SCORE`,
      words(`${device}_${category}`),
    ]),
  ),
);

function describe({ kind, metric, threshold, days }: AlertRulesQuery['alertRules']['nodes'][number]): string {
  if (metric && threshold !== null)
    return `${METRICS[metric]} ${kind === 'SCORE_DROP' ? 'drops by' : 'is below'} ${threshold}`;
  return days.length > 0 ? `${KINDS[kind]}: ${days.join(', ')} days` : KINDS[kind];
}

function RuleForm({ close }: { close: () => void }): ReactNode {
  const [kind, setKind] = useState<AlertKind>('DOWN');
  const send = (values: FormData): Promise<Payload> => {
    const input = {
      ...scopeOf(values),
      kind,
      metric: textOf(values, 'metric') as AlertMetric | null,
      threshold: numberOf(values, 'threshold'),
      days: values.has('days') ? listOf(values, 'days').map(Number) : null,
      isEnabled: !values.has('isOff'),
    };
    return mutate(SetAlertRuleDocument, { input });
  };
  return (
    <Form submit="Save rule" send={send} onDone={close} onCancel={close}>
      <Choice
        label="Alert me when"
        name="kind"
        options={KINDS}
        value={kind}
        onChange={(event) => setKind(event.target.value as AlertKind)}
      />
      {kind.startsWith('SCORE') && (
        <div key={kind} className="fields">
          <Choice label="Score" name="metric" options={METRICS} />
          <Field
            label={kind === 'SCORE_DROP' ? 'Drops by' : 'Is below'}
            name="threshold"
            type="number"
            min={1}
            max={100}
            required
            defaultValue={kind === 'SCORE_DROP' ? 10 : 50}
          />
        </div>
      )}
      {kind.endsWith('EXPIRING') && (
        <Field
          label="Days before"
          name="days"
          required
          pattern="[0-9, ]+"
          title="Numbers of days, such as 30, 14, 7"
          defaultValue="30, 14, 7"
        />
      )}
      <ScopeFields />
      <Tick label="Make it an exception: turn a wider rule off here" name="isOff" />
    </Form>
  );
}

export function Rules(): ReactNode {
  const list = useList('', 50, async (paging) => (await request(AlertRulesDocument, paging)).alertRules);
  return (
    <Card
      title="Rules"
      aside={
        <DialogButton label="New rule" isPrimary>
          {(close) => <RuleForm close={close} />}
        </DialogButton>
      }
    >
      <AwaitList list={list}>
        {(rules) => (
          <Table
            rows={rules}
            keyOf={({ id }) => id}
            empty="You have no rules, so nothing alerts you. Start with one for sites that are down."
            columns={{
              When: (rule) => (
                <>
                  {describe(rule)} {!rule.isEnabled && <Badge>Off</Badge>}
                </>
              ),
              For: describeScope,
              Actions: (rule) => (
                <ConfirmButton
                  label="Delete"
                  question={`Delete the rule “${describe(rule)}”?`}
                  work={() => mutate(DeleteAlertRuleDocument, { id: rule.id })}
                />
              ),
            }}
          />
        )}
      </AwaitList>
    </Card>
  );
}
