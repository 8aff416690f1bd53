import type { ReactNode } from 'react';
import { mutate, type Payload } from '../api/use-action.ts';
import { useQuery } from '../api/use-query.ts';
import { DetailsDocument, UpdateBillingDocument, UpdateProfileDocument } from '../generated/operations.ts';
import { Await } from '../ui/feedback.tsx';
import { Field, Form, textOf } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';

type Texts = Record<string, string | null>;

const PROFILE = { firstName: 'First name', lastName: 'Last name', email: 'Email', phone: 'Phone' };
const BILLING = {
  name: 'Name or company',
  vatId: 'VAT id',
  address: 'Address',
  city: 'City',
  state: 'State',
  postalCode: 'Postal code',
  country: 'Country',
};

interface Props {
  title: string;
  labels: Record<string, string>;
  stored: Texts | null;
  save: (input: Texts) => Promise<Payload>;
}

function DetailsCard({ title, labels, stored, save }: Props): ReactNode {
  const send = (values: FormData): Promise<Payload> =>
    save(Object.fromEntries(Object.keys(labels).map((name) => [name, textOf(values, name)])));
  return (
    <Card title={title}>
      <Form submit="Save" done="Saved." send={send}>
        <div className="fields">
          {Object.entries(labels).map(([name, label]) => (
            <Field key={name} name={name} label={label} defaultValue={stored?.[name] ?? ''} />
          ))}
        </div>
      </Form>
    </Card>
  );
}

export function Details(): ReactNode {
  return (
    <Await loaded={useQuery(DetailsDocument, {})}>
      {({ viewer }) => (
        <div className="split even">
          <DetailsCard
            title="Profile"
            labels={PROFILE}
            stored={viewer.profile}
            save={(input) => mutate(UpdateProfileDocument, { input })}
          />
          <DetailsCard
            title="Billing"
            labels={BILLING}
            stored={viewer.billing}
            save={(input) => mutate(UpdateBillingDocument, { input })}
          />
        </div>
      )}
    </Await>
  );
}
