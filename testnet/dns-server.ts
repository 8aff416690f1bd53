import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import dnsPacket, { type Answer, type Packet } from 'dns-packet';
import { codeOf } from '../src/model/errors.ts';
import { listen, type Listener, LOOPBACK } from './loopback.ts';

export type DnsFault = 'servfail' | 'nxdomain' | 'refused' | 'silence' | 'garbage';

const RCODES = { ok: 0, servfail: 2, nxdomain: 3, refused: 5 };
const MAX_ALIASES = 8;

/** A recursive resolver for the names it is given, over UDP and TCP. */
export class DnsServer {
  /** Decides which questions go wrong, and how. */
  fault: (name: string, type: string) => DnsFault | null = () => null;
  port = 0;
  readonly #records = new Map<string, Answer[]>();
  #udp: Socket | undefined;
  #tcp: Listener | undefined;

  /** Replaces all the records of a name. With none, the name stops existing. */
  set(name: string, records: Answer[]): void {
    if (records.length > 0) this.#records.set(name, records);
    else this.#records.delete(name);
  }

  async start(): Promise<void> {
    const tcp = createServer((socket) => {
      let bytes = Buffer.alloc(0);
      socket.on('data', (chunk) => {
        bytes = Buffer.concat([bytes, chunk]);
        if (bytes.length < 2 || bytes.length < 2 + bytes.readUInt16BE(0)) return;
        const reply = this.#reply(bytes.subarray(2), false);
        if (reply) socket.end(Buffer.concat([Buffer.from([reply.length >> 8, reply.length]), reply]));
      });
    });
    this.#tcp = await listen(tcp);
    this.port = this.#tcp.port;
    const udp = (this.#udp = createSocket({ type: 'udp4', recvBufferSize: 2 ** 22 }));
    udp.on('message', (bytes, from) => {
      const reply = this.#reply(bytes, true);
      if (reply) udp.send(reply, from.port, from.address);
    });
    try {
      await once(udp.bind(this.port, LOOPBACK), 'listening');
    } catch (error) {
      // A port that is free for TCP may be taken for UDP.
      await this.close();
      if (codeOf(error) !== 'EADDRINUSE') throw error;
      await this.start();
    }
  }

  async close(): Promise<void> {
    this.#udp?.close();
    this.#udp = undefined;
    await this.#tcp?.close();
  }

  #reply(bytes: Buffer, isUdp: boolean): Buffer | null {
    let query: Packet;
    try {
      query = dnsPacket.decode(bytes);
    } catch {
      return null;
    }
    const [question] = query.questions ?? [];
    if (question === undefined) return null;
    const name = question.name.toLowerCase();
    const fault = this.fault(name, question.type);
    if (fault === 'silence') return null;
    if (fault === 'garbage') return Buffer.from('not a DNS message');

    const { rcode, answers } = fault
      ? { rcode: RCODES[fault], answers: [] }
      : this.#resolve(name, question.type);
    const flags = dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE | rcode;
    const reply: Packet = { type: 'response', id: query.id, flags, questions: [question], answers };
    const whole = dnsPacket.encode(reply);
    const payloadLimit = query.additionals?.find((record) => record.type === 'OPT')?.udpPayloadSize ?? 512;
    if (!isUdp || whole.length <= payloadLimit) return whole;
    return dnsPacket.encode({ ...reply, flags: flags | dnsPacket.TRUNCATED_RESPONSE, answers: [] });
  }

  #resolve(name: string, type: string): { rcode: number; answers: Answer[] } {
    const aliases: Answer[] = [];
    while (aliases.length <= MAX_ALIASES) {
      const records = this.#records.get(name);
      if (records === undefined) return { rcode: RCODES.nxdomain, answers: aliases };
      const alias = type === 'CNAME' ? undefined : records.find((record) => record.type === 'CNAME');
      if (alias?.type !== 'CNAME') {
        return {
          rcode: RCODES.ok,
          answers: [...aliases, ...records.filter((record) => record.type === type)],
        };
      }
      aliases.push(alias);
      name = alias.data;
    }
    return { rcode: RCODES.servfail, answers: [] };
  }
}
