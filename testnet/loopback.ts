import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export interface Listener {
  port: number;
  /** Ends open connections too. */
  close(): Promise<void>;
}

export async function listen(server: Server, address = LOOPBACK, port = 0): Promise<Listener> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
  });
  await once(server.listen({ port, host: address, backlog: 4096 }), 'listening');
  const close = async (): Promise<void> => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { port: (server.address() as AddressInfo).port, close };
}

export async function freePort(): Promise<number> {
  const listener = await listen(createServer());
  await listener.close();
  return listener.port;
}
