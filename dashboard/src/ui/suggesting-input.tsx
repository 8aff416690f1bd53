import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { request } from '../api/client.ts';
import { useLoad } from '../api/use-query.ts';
import { GroupsDocument } from '../generated/operations.ts';
import { useSettled } from './use-settled.ts';

type Props = { suggest: (typed: string) => Promise<string[]> } & ComponentProps<'input'>;

/** Takes any text, so a failure to suggest is not worth a message. */
export function SuggestingInput({ suggest, ...input }: Props): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState('');
  const prefix = useSettled(typed.trim());
  const { data } = useLoad(prefix, () => suggest(prefix));
  return (
    <>
      <input
        list={id}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        onChange={(event) => setTyped(event.target.value)}
        {...input}
      />
      <datalist id={id}>
        {data?.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}

async function groupNames(): Promise<string[]> {
  return (await request(GroupsDocument, {})).viewer.groups.map(({ name }) => name);
}

export function GroupField({
  label = 'Group',
  ...input
}: { label?: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <SuggestingInput name="group" suggest={groupNames} {...input} />
    </label>
  );
}
