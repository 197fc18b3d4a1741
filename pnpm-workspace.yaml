packages:
  - packages/*
  - apps/*

catalog:
  "@ai-sdk/openai-compatible": ^2.0.92
  "@hono/node-server": ^2.1.13
  "@humanwhocodes/momoa": ^3.3.13
  "@jridgewell/trace-mapping": ^0.3.31
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/node": ^2.1.2
  "@modelcontextprotocol/server": ^2.6.0
  "@mozilla/readability": ^0.6.0
  "@napi-rs/keyring": ^2.1.2
  "@orama/stemmers": ^3.1.18
  ai: ^6.0.343
  csv-parse: ^7.0.3
  csv-stringify: ^6.9.0
  diff: ^8.0.2
  encoding-sniffer: ^1.0.2
  env-paths: ^3.0.0
  fastest-levenshtein: ^1.0.16
  graphql: ^16.11.0
  hono: ^4.13.28
  htmlparser2: ^12.0.0
  ipaddr.js: ^2.2.0
  lru-cache: ^11.2.0
  mrmime: ^2.0.1
  otpauth: ^9.5.2
  p-queue: ^9.3.5
  playwright-core: 1.66.1
  proper-lockfile: ^4.1.2
  robots-parser: ^3.0.1
  stopword: ^3.1.5
  third-party-web: ^0.30.0
  tldts: ^7.0.0
  undici: ^6.21.0
  unpdf: ~1.4.0
  ws: ^8.18.0
  zod: ^4.6.7

onlyBuiltDependencies:
  - esbuild
