import type { SiteProblem } from '../generated/operations.ts';
import type { Tone } from '../ui/values.tsx';

export const PROBLEMS: Record<SiteProblem, { label: string; tone: Tone }> = {
  DOWN: { label: 'Down', tone: 'bad' },
  REGISTRATION_LAPSED: { label: 'Not registered', tone: 'bad' },
  CERTIFICATE_INVALID: { label: 'Bad certificate', tone: 'bad' },
  CERTIFICATE_EXPIRING: { label: 'Certificate expiring', tone: 'warn' },
  REGISTRATION_EXPIRING: { label: 'Domain expiring', tone: 'warn' },
  NO_HTTPS: { label: 'No HTTPS', tone: 'warn' },
  TAG_PROBLEMS: { label: 'Tag problems', tone: 'warn' },
  SCORE_DROPPED: { label: 'Score dropped', tone: 'warn' },
  SCORE_LOW: { label: 'Slow', tone: 'warn' },
  BLOCKED: { label: 'Blocked', tone: 'blocked' },
  STALE: { label: 'Stale', tone: 'warn' },
  UNCHECKED: { label: 'Not checked yet', tone: 'hollow' },
};
