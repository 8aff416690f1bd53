import { Duplex, Transform } from 'node:stream';

const HEADER_LINE = /^[\w!#$%&'*+.^`|~-]+:/;

/** True for a parser error on a reply that did begin as HTTP. */
export function isMendable(error: unknown): boolean {
  const { code, rawPacket } = error as { code?: string; rawPacket?: Buffer };
  return (
    code?.startsWith('HPE_') === true &&
    /^HTTP\/1\.\d +\d{3}/.test(rawPacket?.toString('latin1', 0, 20) ?? '')
  );
}

/** Drops what browsers ignore and Node's parser refuses. Closing the connection then marks the body's end. */
function mend(head: string): string {
  const [statusLine = '', ...lines] = head.split(/\r?\n/);
  const kept = lines.filter((line) => HEADER_LINE.test(line) && !/^content-length:/i.test(line));
  return [statusLine.replace(/ +/g, ' '), ...kept, '', ''].join('\r\n').replaceAll('\0', ' ');
}

/** Wraps a connection for one exchange, so that the head of its reply is mended before it is parsed. */
export function withMendedHead(socket: Duplex, maxHeadBytes: number): Duplex {
  let held: string | null = '';
  const mender = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      if (held === null) return done(null, chunk);
      const text = (held += chunk.toString('latin1'));
      const end = /\r?\n\r?\n/.exec(text);
      if (end === null && text.length <= maxHeadBytes) return done();
      held = null;
      done(
        null,
        Buffer.from(
          end ? mend(text.slice(0, end.index)) + text.slice(end.index + end[0].length) : text,
          'latin1',
        ),
      );
    },
  });
  const wrapped = Duplex.from({ readable: socket.pipe(mender), writable: socket });
  return wrapped.on('error', () => undefined).on('close', () => socket.destroy());
}
