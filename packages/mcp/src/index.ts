export { clientFactory, type McpClient, type McpTransport } from './client.ts';
export { type HttpOptions, type HttpServer, serveHttp } from './http/listen.ts';
export type { ServeOptions } from './server.ts';
export { type StdioServer, serveStdio } from './stdio.ts';
