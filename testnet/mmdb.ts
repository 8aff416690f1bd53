import ipaddr from 'ipaddr.js';

type Value = string | number | Value[] | { [key: string]: Value };
type Node = [left?: Node | number, right?: Node | number];

function head(type: number, size: number): Buffer {
  const first = (type > 7 ? 0 : type << 5) | Math.min(size, 29);
  return Buffer.from([first, ...(type > 7 ? [type - 7] : []), ...(size >= 29 ? [size - 29] : [])]);
}

function encode(value: Value): Buffer {
  if (typeof value === 'string')
    return Buffer.concat([head(2, Buffer.byteLength(value)), Buffer.from(value)]);
  if (Array.isArray(value)) return Buffer.concat([head(11, value.length), ...value.map(encode)]);
  if (typeof value === 'object') {
    return Buffer.concat([head(7, Object.keys(value).length), ...Object.entries(value).flat().map(encode)]);
  }
  const isWhole = Number.isInteger(value) && value >= 0;
  const bytes = Buffer.alloc(isWhole ? 4 : 8);
  bytes[isWhole ? 'writeUInt32BE' : 'writeDoubleBE'](value);
  return Buffer.concat([head(isWhole ? 6 : 3, bytes.length), bytes]);
}

/** A small MaxMind DB file, from networks that do not overlap. */
export function mmdb(type: string, ipVersion: 4 | 6, networks: Record<string, Value>): Buffer {
  const nodes: Node[] = [[]];
  let data: Buffer = Buffer.alloc(0);
  for (const [cidr, record] of Object.entries(networks)) {
    const [address, length] = ipaddr.parseCIDR(cidr);
    const own = address.toByteArray().flatMap((byte) => [...byte.toString(2).padStart(8, '0')].map(Number));
    const bits = [...Array<number>(ipVersion === 6 ? 128 - own.length : 0).fill(0), ...own.slice(0, length)];
    let node = nodes[0]!;
    for (const bit of bits.slice(0, -1)) node = (node[bit] ??= nodes[nodes.push([]) - 1]) as Node;
    node[bits.at(-1) ?? 0] = data.length;
    data = Buffer.concat([data, encode(record)]);
  }
  const tree = Buffer.alloc(nodes.length * 8);
  for (const [index, next] of nodes.flatMap(([left, right]) => [left, right]).entries()) {
    const pointer =
      typeof next === 'number' ? nodes.length + 16 + next : next ? nodes.indexOf(next) : nodes.length;
    tree.writeUInt32BE(pointer, index * 4);
  }
  const metadata = { node_count: nodes.length, record_size: 32, ip_version: ipVersion, database_type: type };
  const marker = Buffer.from('\xab\xcd\xefMaxMind.com', 'latin1');
  return Buffer.concat([tree, Buffer.alloc(16), data, marker, encode(metadata)]);
}
