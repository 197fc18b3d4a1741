# NOT RUN: this image has never been built or started. Treat it as a starting point.
# From the repository's root: docker build -f deploy/Dockerfile -t tabwarden-mcp .

FROM node:22-bookworm-slim AS build
RUN npm install --global pnpm@10.34.10
WORKDIR /source
COPY . .
ENV TURBO_TELEMETRY_DISABLED=1
RUN pnpm install --frozen-lockfile \
 && pnpm build \
 && pnpm --filter tabwarden-mcp deploy --prod --legacy --ignore-scripts /app

FROM node:22-bookworm-slim
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates chromium fonts-liberation fonts-noto-cjk tini \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
# Chromium's sandbox stays on for a user other than root. It needs user namespaces.
USER 1000
# The working folder is an upload folder, unless it is / or home.
WORKDIR /
ENV TABWARDEN_HOST=0.0.0.0 TABWARDEN_PORT=8931
EXPOSE 8931
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8931/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
# tini reaps the processes of a crashed browser.
ENTRYPOINT ["tini", "--", "node", "/app/dist/main.js"]
