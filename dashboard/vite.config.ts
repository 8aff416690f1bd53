import { defineConfig } from 'vite';

const SERVER = `http://127.0.0.1:${process.env.BLUEFROG_PORT ?? 4000}`;

export default defineConfig({
  // Nothing is inlined, so that the Content-Security-Policy need not allow data: URLs.
  build: { outDir: '../dist/dashboard', emptyOutDir: true, assetsInlineLimit: 0, license: true },
  // For `npx vite dashboard`, beside a running server.
  server: { proxy: { '/graphql': { target: SERVER, ws: true }, '/files': SERVER, '/exports': SERVER } },
});
