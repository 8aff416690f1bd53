FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY . .
# The image has Node 24 already, so the bundled one goes.
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -rf node_modules/node-linux-* node_modules/.bin/node

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium chromium-sandbox fonts-liberation \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data \
  && ln -s /app/bin/bluefrog.js /usr/local/bin/bluefrog
COPY --from=build /app /app
ENV BLUEFROG_HOST=0.0.0.0 BLUEFROG_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 4000
HEALTHCHECK --start-period=5m CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.BLUEFROG_PORT ?? 4000}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["bluefrog"]
CMD ["serve"]
