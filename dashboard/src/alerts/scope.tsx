import { type ReactNode, useState } from 'react';
import { Choice, Field, textOf } from '../ui/form.tsx';
import { GroupField } from '../ui/suggesting-input.tsx';

export function ScopeFields(): ReactNode {
  const [scope, setScope] = useState('all');
  return (
    <div className="fields">
      <Choice
        label="For"
        options={{ all: 'All my sites', group: 'One group', domain: 'One site' }}
        value={scope}
        onChange={(event) => setScope(event.target.value)}
      />
      {scope === 'group' && <GroupField required />}
      {scope === 'domain' && <Field label="Site" name="domain" required autoCapitalize="off" />}
    </div>
  );
}

export function scopeOf(values: FormData): { domain: string | null; group: string | null } {
  return { domain: textOf(values, 'domain'), group: textOf(values, 'group') };
}

export function describeScope({
  domainName,
  group,
}: {
  domainName?: string | null;
  group: string | null;
}): string {
  return domainName ?? (group === null ? 'All sites' : `Group ${group}`);
}
