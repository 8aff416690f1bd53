import { optional, setting } from './setting.ts';
import { integer, matching, type Parser } from './setting-types.ts';

export interface SmtpServer {
  host: string;
  port: number;
  /** TLS from the first byte, as against STARTTLS. */
  isSecure: boolean;
  auth: { user: string; pass: string } | null;
}

const smtpUrl: Parser<SmtpServer> = (text) => {
  const url = URL.parse(text);
  const expected = 'an smtp:// or smtps:// URL, with any user and password percent-encoded';
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol) || url.pathname.length > 1 || url.search || url.hash)
    throw new Error(expected);
  const isSecure = url.protocol === 'smtps:';
  try {
    const [user, pass] = [decodeURIComponent(url.username), decodeURIComponent(url.password)];
    const port = Number(url.port) || (isSecure ? 465 : 587);
    return { host: url.hostname.replace(/^\[|\]$/g, ''), port, isSecure, auth: user ? { user, pass } : null };
  } catch {
    throw new Error(expected);
  }
};

// prettier-ignore
export const ALERT_SETTINGS = {
  retestSeconds: setting('ALERT_RETEST_SECONDS', integer(0, 3600), '60', 'The wait before the re-test that confirms a down or score alert.'),
  gatherSeconds: setting('ALERT_GATHER_SECONDS', integer(0, 3600), '30', 'How long an alert waits for others to share its message.'),
  smtp: optional('ALERT_SMTP_URL', smtpUrl, 'The server that sends alert mail, such as `smtp://user:password@host:587`, or `smtps://`. A password goes only over TLS.'),
  mailFrom: setting('ALERT_MAIL_FROM', matching(/^[^\s@<>,;"]+@[^\s@<>,;"]+$/, 'an email address'), 'bluefrog@localhost', 'The sender of alert mail.'),
};
