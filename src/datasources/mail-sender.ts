import { getCACertificates } from 'node:tls';
import { untilAborted } from '../model/abort.ts';
import type { SmtpServer } from '../model/alert-settings.ts';
import type { Dialer } from './net/dialer.ts';

export interface Mail {
  id: string;
  date: Date;
  from: string;
  to: string;
  subject: string;
  text: string;
}

/** Hands one plain-text mail to the operator's SMTP server, or rejects with the cause. */
export async function sendMail(
  dialer: Dialer,
  server: SmtpServer,
  mail: Mail,
  signal: AbortSignal,
): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const { host, port, isSecure, auth } = server;
  const connection = await dialer.connect(host, port, { signal, isTrusted: true });
  const senderHost = mail.from.slice(mail.from.lastIndexOf('@') + 1);
  try {
    const transport = createTransport({
      ...{ connection, host, port, secure: isSecure },
      ...(auth && { auth, requireTLS: true }),
      tls: { ca: [...getCACertificates('default'), ...dialer.extraAuthorities] },
    });
    const sent = transport.sendMail({
      messageId: `<${mail.id}@${senderHost}>`,
      date: mail.date,
      from: { name: 'Blue Frog', address: mail.from },
      to: { name: '', address: mail.to },
      // Mail readers decode what looks like an encoded word.
      subject: mail.subject.replaceAll('=?', '= ?'),
      text: mail.text,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    await untilAborted(sent, signal);
  } finally {
    connection.destroy();
  }
}
