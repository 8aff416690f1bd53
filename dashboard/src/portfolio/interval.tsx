import type { ReactNode } from 'react';
import { Choice } from '../ui/form.tsx';

const INTERVALS: Record<string, string> = {
  1: 'Every hour',
  6: 'Every 6 hours',
  24: 'Every day',
  168: 'Every week',
  720: 'Every 30 days',
};

export function interval(hours: number): string {
  return INTERVALS[hours] ?? `Every ${hours} hours`;
}

export function IntervalField({ hours, blank }: { hours?: number; blank: string }): ReactNode {
  const options = { ...INTERVALS, ...(hours ? { [hours]: interval(hours) } : { '': blank }) };
  return <Choice label="Scan" name="refreshHours" options={options} defaultValue={hours ?? ''} />;
}
