import type { ReactNode } from 'react';
import { inBatches, mutate, type Payload } from '../api/use-action.ts';
import {
  type TrackedDomainsUpdateInput,
  UntrackDocument,
  UpdateTrackingDocument,
} from '../generated/operations.ts';
import { ActionButton, ConfirmButton, DialogButton } from '../ui/buttons.tsx';
import { Form, numberOf, textOf } from '../ui/form.tsx';
import { counted } from '../ui/format.ts';
import { GroupField } from '../ui/suggesting-input.tsx';
import { IntervalField } from './interval.tsx';

interface Props {
  names: string[];
  /** Given for a single site. */
  current?: { group: string | null; refreshHours: number; isPaused: boolean };
  onRemoved?: () => void;
}

export function SiteActions({ names, current, onRemoved }: Props): ReactNode {
  const subject = names.length === 1 ? names[0] : counted(names.length, 'site');
  const update = (changes: TrackedDomainsUpdateInput): Promise<Payload> =>
    inBatches(names, (batch) => mutate(UpdateTrackingDocument, { input: { names: batch, ...changes } }));
  const remove = async (): Promise<Payload> => {
    const result = await inBatches(names, (batch) => mutate(UntrackDocument, { names: batch }));
    if (result.userErrors.length === 0) onRemoved?.();
    return result;
  };
  return (
    <>
      <DialogButton label="Group" title={`Group of ${subject}`}>
        {(close) => (
          <Form
            submit="Save"
            send={(values) => update({ group: textOf(values, 'group') })}
            onDone={close}
            onCancel={close}
          >
            <GroupField label="Group, or blank for none" defaultValue={current?.group ?? ''} />
          </Form>
        )}
      </DialogButton>
      <DialogButton label="Interval" title={`Interval of ${subject}`}>
        {(close) => (
          <Form
            submit="Save"
            send={(values) => update({ refreshHours: numberOf(values, 'refreshHours') })}
            onDone={close}
            onCancel={close}
          >
            <IntervalField hours={current?.refreshHours ?? 24} blank="" />
          </Form>
        )}
      </DialogButton>
      {current?.isPaused !== true && (
        <ActionButton work={() => update({ isPaused: true })}>Pause</ActionButton>
      )}
      {current?.isPaused !== false && (
        <ActionButton work={() => update({ isPaused: false })}>Resume</ActionButton>
      )}
      <ConfirmButton
        label="Stop tracking"
        question={`Stop tracking ${subject}? Your settings and tracked pages go. What was found stays.`}
        work={remove}
      />
    </>
  );
}
