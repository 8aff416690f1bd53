import { ALERT_LIMITS, DEFAULT_SCORE_METRIC, type ScoreMetric } from '../../model/alerts.ts';
import { DAY_MS } from '../../model/clock.ts';
import type { DnsRecord, SiteStatus } from '../../model/findings.ts';
import { judgeConsent, judgeLostTags, type TagFacts } from './judge-tags.ts';
import { type Case, type Verdict, verdict } from './verdict.ts';

/** The stored facts that rules are judged on. What is missing or null is not known. */
export type JudgedFacts = Partial<
  TagFacts &
    Record<Lowercase<ScoreMetric>, number | null> & {
      site_status: SiteStatus | null;
      status_reason: string | null;
      ssl_expires_at: Date | null;
      registration_expires_at: Date | null;
      dns_records: DnsRecord[];
    }
>;

function judgeDown({ site_status: status, status_reason: reason }: JudgedFacts): Verdict {
  if (!status) return verdict('UNKNOWN', {});
  if (status === 'DOWN')
    return verdict('BAD', { message: `The site is down. ${reason ?? ''}`.trim(), newValue: status });
  const message = status === 'UP' ? 'The site is up again.' : 'The site answers again, with a bot challenge.';
  return verdict('GOOD', { message, newValue: status });
}

function judgeScore(facts: JudgedFacts, { rule, baselines }: Case): Verdict {
  const subject = rule.metric ?? DEFAULT_SCORE_METRIC;
  const score = facts[subject.toLowerCase() as Lowercase<ScoreMetric>] ?? null;
  const before = baselines.get(subject) ?? null;
  if (score === null) return verdict('UNKNOWN', { subject, baseline: before });
  const name = `The ${subject.toLowerCase().replaceAll('_', ' ').replace('seo', 'SEO')}`;
  const [threshold, newValue] = [rule.threshold ?? 0, String(score)];
  const isBad =
    rule.kind === 'SCORE_BELOW' ? score < threshold : Number(before ?? score) - score >= threshold;
  if (!isBad)
    return verdict('GOOD', {
      subject,
      message: `${name} is back at ${score}.`,
      newValue,
      baseline: newValue,
    });
  const message =
    rule.kind === 'SCORE_BELOW'
      ? `${name} is ${score}, below ${threshold}.`
      : `${name} fell from ${before} to ${score}.`;
  return verdict('BAD', { subject, message, oldValue: before, newValue, baseline: before });
}

function judgeExpiry(name: string, expiresAt: Date | null | undefined, { rule, now }: Case): Verdict {
  if (!expiresAt) return verdict('UNKNOWN', {});
  const newValue = expiresAt.toISOString();
  const date = newValue.slice(0, 10);
  const steps = [...rule.days, 0].map((days) => ({ days, at: expiresAt.getTime() - days * DAY_MS }));
  const passed = steps.findLast(({ at }) => at <= now);
  const changesAt = steps.find(({ at }) => at > now)?.at ?? null;
  if (!passed) return verdict('GOOD', { message: `${name} now runs until ${date}.`, newValue, changesAt });
  const within = passed.days === 1 ? 'a day' : `${passed.days} days`;
  const message = `${name} ${passed.days === 0 ? 'expired' : `expires within ${within},`} on ${date}.`;
  return verdict('BAD', { message, newValue, changesAt, level: ALERT_LIMITS.expiryDays + 1 - passed.days });
}

function judgeNameServers({ dns_records: records = [] }: JudgedFacts, { baselines }: Case): Verdict {
  const names = records
    .filter(({ type }) => type === 'NS')
    .map(({ value }) => value.toLowerCase().replace(/\.$/, ''));
  const newValue = names.sort().join(', ');
  const baseline = baselines.get('') ?? (newValue || null);
  // A name without any is broken, which is DOWN's to tell.
  if (names.length === 0) return verdict('UNKNOWN', { baseline });
  if (newValue === baseline)
    return verdict('GOOD', { message: `The name servers are ${newValue} again.`, newValue, baseline });
  const message = `The name servers changed from ${baseline} to ${newValue}.`;
  return verdict('BAD', { message, oldValue: baseline, newValue, baseline });
}

export function judge(facts: JudgedFacts, judged: Case): Verdict[] {
  switch (judged.rule.kind) {
    case 'DOWN':
      return [judgeDown(facts)];
    case 'SCORE_BELOW':
    case 'SCORE_DROP':
      return [judgeScore(facts, judged)];
    case 'CERTIFICATE_EXPIRING':
      return [judgeExpiry('The certificate', facts.ssl_expires_at, judged)];
    case 'REGISTRATION_EXPIRING':
      return [judgeExpiry('The registration', facts.registration_expires_at, judged)];
    case 'NAME_SERVERS_CHANGED':
      return [judgeNameServers(facts, judged)];
    case 'TAG_LOST':
      return judgeLostTags(facts.tag_pages ?? [], judged);
    case 'CONSENT_PROBLEM':
      return judgeConsent(facts.tag_pages ?? [], judged);
  }
}
