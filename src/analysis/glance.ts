import type { Reply } from '../model/reply.ts';
import { decodeText } from './decode-text.ts';
import { challengeVendor, type Outline, parkingSign, SHORT_TEXT } from './interstitials.ts';
import type { MarkupHandler } from './markup/open-elements.ts';
import { walkHtml } from './markup/walk-html.ts';

/** What a first look at a reply tells: is it the site's page, or something in front of it? */
export interface Glance {
  /** Where a prompt meta refresh or `Refresh` header leads, as written. */
  refreshTo: string | null;
  /** Who is behind the bot challenge, if it is one. */
  challenge: string | null;
  isParked: boolean;
}

export const GLANCE_BYTES = 128 * 1024;

// A longer delay means that the page is meant to be read.
const MAX_REFRESH_SECONDS = 5;
const UNSEEN = new Set(['script', 'style', 'noscript', 'svg', 'template', 'title']);

function refreshTarget(content: string | undefined): string | null {
  const match = /^\s*([\d.]+)(?:\s*[;,]|\s)\s*(?:url\s*=\s*)?(["']?)(.*)$/is.exec(
    content?.slice(0, 8192) ?? '',
  );
  const [, delay = '', quote, rest = ''] = match ?? [];
  const target = (quote ? rest.split(quote)[0] : rest)?.trim();
  return target && parseFloat(delay) <= MAX_REFRESH_SECONDS ? target : null;
}

function outlineOf(html: string): Outline & { refreshTo: string | null } {
  const outline = { html, title: '', text: '', refreshTo: null as string | null };
  const unseen: string[] = [];
  let letters = 0;
  const handler: MarkupHandler = {
    onopentag(name, attributes) {
      // Inside noscript, a refresh is only for browsers without JavaScript; it is not where visitors go.
      if (name === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh' && unseen.length === 0) {
        outline.refreshTo ??= refreshTarget(attributes.content);
      }
      if (UNSEEN.has(name)) unseen.push(name);
    },
    onclosetag(name) {
      if (unseen.at(-1) === name) unseen.pop();
      outline.text += ' ';
    },
    ontext(text) {
      if (unseen[0] === 'title') outline.title += text;
      if (unseen.length > 0) return;
      outline.text += text;
      letters += text.replace(/\s+/g, '').length;
    },
  };
  // A page with this much to read is the site's own, whatever follows.
  walkHtml(html, handler, () => letters > SHORT_TEXT);
  const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
  return { ...outline, title: tidy(outline.title), text: tidy(outline.text) };
}

export function mayBeHtml(headers: Reply['headers']): boolean {
  return /html|^$/i.test(headers['content-type'] ?? '');
}

export function glanceAt(reply: Pick<Reply, 'url' | 'status' | 'headers' | 'body'>): Glance {
  const type = reply.headers['content-type'];
  const outline = outlineOf(
    mayBeHtml(reply.headers) ? decodeText(reply.body.subarray(0, GLANCE_BYTES), type) : '',
  );
  return {
    refreshTo: refreshTarget(reply.headers.refresh) ?? outline.refreshTo,
    challenge: challengeVendor(reply, outline),
    isParked: parkingSign(reply, outline),
  };
}
