import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { codeOf, messageOf, SetupError } from '../model/errors.ts';
import type { Settings } from '../model/settings.ts';

export interface Server {
  url: string;
  close(): Promise<void>;
}

export async function listen(
  fastify: FastifyInstance,
  settings: Settings,
  close: () => Promise<void>,
): Promise<Server> {
  try {
    await fastify.listen({ host: settings.host, port: settings.port });
  } catch (error) {
    await close();
    const cause = codeOf(error) === 'EADDRINUSE' ? 'the port is in use' : messageOf(error);
    throw new SetupError(
      `Cannot listen on ${settings.host}:${settings.port}: ${cause}. Set BLUEFROG_PORT or BLUEFROG_HOST.`,
    );
  }
  const { address, family, port } = fastify.server.address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(address)
    ? 'localhost'
    : family === 'IPv6'
      ? `[${address}]`
      : address;
  return { url: `http://${host}:${port}`, close };
}
