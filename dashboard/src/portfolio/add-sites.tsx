import { type ReactNode, useState } from 'react';
import type { Problem } from '../api/client.ts';
import { inBatches, mutate } from '../api/use-action.ts';
import { TrackDocument } from '../generated/operations.ts';
import { Form, listOf, numberOf, textOf } from '../ui/form.tsx';
import { counted } from '../ui/format.ts';
import { GroupField } from '../ui/suggesting-input.tsx';
import { IntervalField } from './interval.tsx';

export function AddSites({ names = '', close }: { names?: string; close: () => void }): ReactNode {
  const [text, setText] = useState(names);
  const [added, setAdded] = useState(0);

  const send = async (values: FormData): Promise<{ userErrors: Problem[] }> => {
    const given = listOf(values, 'names');
    if (given.length === 0) return { userErrors: [{ code: 'INVALID', message: 'Give at least one name.' }] };
    // Left out, not null: pasting a tracked site again must keep its group and interval.
    const settings = {
      group: textOf(values, 'group') ?? undefined,
      refreshHours: numberOf(values, 'refreshHours') ?? undefined,
    };
    const refused: string[] = [];
    const result = await inBatches(given, async (batch) => {
      const payload = await mutate(TrackDocument, { input: { names: batch, ...settings } });
      const indexes = new Set(payload.userErrors.map(({ field }) => Number(field?.[2])));
      refused.push(...batch.filter((_, index) => indexes.has(index) || indexes.has(NaN)));
      return payload;
    });
    setAdded(given.length - refused.length);
    setText(refused.join('\n'));
    return result;
  };

  return (
    <Form submit="Add" send={send} onDone={close} onCancel={close}>
      <label className="field">
        <span>Domains or URLs, one to a line</span>
        <textarea
          name="names"
          rows={7}
          required
          spellCheck={false}
          autoCapitalize="off"
          placeholder={'example.com\nhttps://www.example.org/about'}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <div className="fields">
        <GroupField placeholder="Such as a client" />
        <IntervalField blank="As before, or daily" />
      </div>
      {added > 0 && (
        <p role="status" className="notice good">
          Added {counted(added, 'site')}. The rest are left above.
        </p>
      )}
    </Form>
  );
}
