import { type Alert, type AlertEvent, ALERT_LIMITS, type Message } from '../../model/alerts.ts';

const MAX_LINE_LENGTH = 600;
const MAX_HEADLINE_LENGTH = 150;
const LEADS: Record<AlertEvent, string> = { OPENED: 'Alert', ESCALATED: 'Update', RECOVERED: 'Recovered' };

/** A site's text cannot start a line of its own, or turn the direction of ours. */
function oneLine(text: string, maxLength: number): string {
  const line = text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ');
  return line.length > maxLength ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line;
}

function lineOf({ event, url, domainName, message }: Alert): string {
  return oneLine(`${LEADS[event]} for ${url ?? domainName}: ${message}`, MAX_LINE_LENGTH);
}

export function headlineOf({ alerts }: Message): string {
  const [first] = alerts;
  if (first === undefined) return 'Test message from Blue Frog';
  if (alerts.length === 1) return oneLine(lineOf(first), MAX_HEADLINE_LENGTH);
  const sites = new Set(alerts.map(({ domainName }) => domainName)).size;
  const recovered = alerts.filter(({ event }) => event === 'RECOVERED').length;
  const headline = `${alerts.length} alerts for ${sites === 1 ? first.domainName : `${sites} sites`}`;
  return recovered > 0 ? `${headline} (${recovered} recovered)` : headline;
}

export function textOf(message: Message): string {
  const { alerts } = message;
  if (alerts.length === 0) return `${headlineOf(message)}. This channel works.`;
  const lines = alerts.slice(0, ALERT_LIMITS.linesPerMessage).map(lineOf);
  if (alerts.length > lines.length) lines.push(`And ${alerts.length - lines.length} more.`);
  return (alerts.length > 1 ? [headlineOf(message), ...lines] : lines).join('\n');
}

/** Slack reads `<...>` as links and mentions. Its imitators also read `@name` and Markdown, which a zero-width space breaks. */
export function chatBodyOf(message: Message): string {
  const text = textOf(message)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/[@\]]/g, '$&\u200b');
  return JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false });
}

export function webhookBodyOf({ createdAt, alerts }: Message): string {
  const data = alerts.map((alert) => {
    const { id, incidentId, event, kind, domainName, url, group, subject, message } = alert;
    const { oldValue, newValue, raisedAt } = alert;
    return {
      id,
      incidentId,
      event,
      kind,
      domainName,
      url,
      group,
      subject,
      message,
      oldValue,
      newValue,
      raisedAt,
    };
  });
  const type = alerts.length === 0 ? 'alerts.test' : 'alerts.raised';
  return JSON.stringify({ type, timestamp: createdAt, data: { alerts: data } });
}
