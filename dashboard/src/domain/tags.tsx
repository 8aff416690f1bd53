import { type ReactNode, use } from 'react';
import { mutate } from '../api/use-action.ts';
import { DomainTagsDocument, ExpectTagIdsDocument, type TagActivity } from '../generated/operations.ts';
import { Await } from '../ui/feedback.tsx';
import { Field, Form, listOf } from '../ui/form.tsx';
import { counted, words, yesOrNo } from '../ui/format.ts';
import { Card, Table } from '../ui/layout.tsx';
import { Badge, ForeignLink } from '../ui/values.tsx';
import { Section, ShownDomain, useDomainQuery } from './section.tsx';

const ACTIVITIES: Record<TagActivity, string> = {
  HITS: 'Fires',
  COOKIELESS_HITS: 'Cookieless',
  SILENT: 'Silent',
  ABSENT: 'Absent',
};

function activity(seen: TagActivity | null): ReactNode {
  if (seen === null) return <span className="muted">Not tried</span>;
  return (
    <Badge tone={seen === 'HITS' ? 'info' : seen === 'COOKIELESS_HITS' ? 'plain' : 'hollow'}>
      {ACTIVITIES[seen]}
    </Badge>
  );
}

export function Tags(): ReactNode {
  const { name, isTracked } = use(ShownDomain);
  const loaded = useDomainQuery(DomainTagsDocument, {});
  const health = loaded.data?.domain?.tagHealth;
  return (
    <Await loaded={loaded}>
      {({ domain }) => (
        <>
          <Section title="Tags and consent" scanner="tags">
            {health && (
              <>
                <p className="muted">
                  Seen on {counted(health.scannedUrls.length, 'page')}. Consent banner:{' '}
                  {health.consentBanner ?? 'none'}. {health.doubt}
                </p>
                <Table
                  rows={health.tags}
                  empty="No tags were seen."
                  columns={{
                    Tag: ({ vendor, tagId }) => (
                      <>
                        {vendor} <code>{tagId}</code>
                      </>
                    ),
                    'Before a choice': ({ untouched }) => activity(untouched),
                    Accepted: ({ accepted }) => activity(accepted),
                    Rejected: ({ rejected }) => activity(rejected),
                    'Consent Mode': ({ usesConsentMode }) => yesOrNo(usesConsentMode),
                    Pages: ({ pageCount }) => pageCount,
                  }}
                />
              </>
            )}
          </Section>
          {health && (
            <Card title="Problems">
              <Table
                rows={health.problems}
                empty="None were found."
                columns={{
                  Problem: ({ code }) => <Badge tone="warn">{words(code)}</Badge>,
                  Detail: ({ message }) => message,
                  Page: ({ url }) => url && <ForeignLink url={url} />,
                }}
              />
            </Card>
          )}
          {isTracked && (
            <Card title="Expected tags">
              <Form
                submit="Save"
                done="Saved."
                send={(values) =>
                  mutate(ExpectTagIdsDocument, { domain: name, tagIds: listOf(values, 'ids') })
                }
              >
                <Field
                  label="Tag ids. Any other then counts as a problem."
                  name="ids"
                  placeholder="G-ABC123, GTM-XYZ789"
                  defaultValue={domain?.expectedTagIds.join(', ')}
                />
              </Form>
            </Card>
          )}
        </>
      )}
    </Await>
  );
}
