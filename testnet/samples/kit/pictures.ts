import { crc32, deflateSync } from 'node:zlib';
import { file, type Handler } from '../../handlers.ts';

export const CACHED = { 'cache-control': 'public, max-age=31536000, immutable' };

/** An abstract landscape of 800 by 500 in one hue. */
export function illustration(hue: number): Handler {
  const tone = (lightness: number): string => `fill="hsl(${hue} 45% ${lightness}%)"`;
  const shapes = `<rect width="800" height="500" ${tone(88)}/><circle cx="${200 + hue}" cy="150" r="70" ${tone(97)}/>
<path d="M0 360Q200 200 420 340T800 280V500H0z" ${tone(62)}/><path d="M0 430Q300 330 520 420T800 400V500H0z" ${tone(38)}/>`;
  return file(
    'image/svg+xml',
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 500">${shapes}</svg>`,
    CACHED,
  );
}

function chunk(type: string, data: Buffer): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function grainyPng(width: number, height: number, colour: number[]): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const stride = 1 + 3 * width;
  const rows = Buffer.alloc(stride * height);
  let grain = 1;
  for (let y = 0; y < height; y++) {
    for (let x = 1; x < stride; x++) {
      grain = (grain * 48271) % 2147483647;
      rows[y * stride + x] = (colour[(x - 1) % 3] ?? 0) * (0.9 - y / height / 2) + (grain % 24);
    }
  }
  const parts = [
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows, { level: 1 })),
    chunk('IEND', Buffer.alloc(0)),
  ];
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...parts]);
}

/** A PNG that compresses as badly as a photograph, about 1 MB, made when first asked for. */
export function photograph(...colour: [red: number, green: number, blue: number]): Handler {
  let handler: Handler | undefined;
  return (request, response) =>
    (handler ??= file('image/png', grainyPng(800, 500, colour)))(request, response);
}
