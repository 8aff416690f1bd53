// Reads, parses and thins out the stream. On the main thread, a burst of messages would keep the API waiting.
import { workerData } from 'node:worker_threads';
import { readFrame } from '../../../analysis/certstream-frame.ts';
import { Dialer } from '../../../datasources/net/dialer.ts';
import { DnsClient } from '../../../datasources/net/dns-client.ts';
import { ServiceClient } from '../../../datasources/net/service-client.ts';
import { serveThread } from '../../../datasources/threads.ts';
import type { Settings } from '../../../model/settings.ts';
import { stayConnected } from './connection.ts';
import { HostBuffer } from './host-buffer.ts';

export interface StreamSettings extends Pick<
  Settings,
  'allowNetworks' | 'portMap' | 'extraCaFile' | 'dnsServers' | 'userAgent'
> {
  url: string;
  idleSeconds: number;
  maxBuffered: number;
}

/** The oldest hosts, and what has happened since the last call. */
export interface Delivery {
  hosts: string[];
  times: number[];
  /** How many hosts still wait. */
  left: number;
  lagMs: number;
  counts: Record<string, number>;
  error: string | null;
}

const settings = workerData as StreamSettings;
const buffer = new HostBuffer(settings.maxBuffered);
let news: Pick<Delivery, 'counts' | 'error'> = { counts: {}, error: null };

function count(name: string): void {
  news.counts[name] = (news.counts[name] ?? 0) + 1;
}

function receive(text: string): boolean {
  const frame = readFrame(text);
  if (typeof frame === 'string') {
    count(frame === 'bad' ? 'bad-messages' : 'other-messages');
    return false;
  }
  count('certificates');
  const now = Date.now();
  for (const host of frame.hosts) {
    const fate = buffer.offer(host, frame.seenAt?.getTime() ?? now, now);
    if (fate !== 'kept') count(fate);
  }
  return true;
}

const stream = {
  take(most: number): Delivery {
    const lagMs = Date.now() - (buffer.oldest ?? Date.now());
    const delivery = { ...buffer.take(most), left: buffer.size, lagMs, ...news };
    news = { counts: {}, error: null };
    return delivery;
  },
};

export type Stream = typeof stream;
serveThread(stream);

void stayConnected({
  ...settings,
  url: new URL(settings.url),
  client: new ServiceClient(new Dialer(new DnsClient(settings.dnsServers), settings), settings.userAgent),
  receive,
  onLost(why) {
    news.error = why;
    count('reconnects');
  },
});
