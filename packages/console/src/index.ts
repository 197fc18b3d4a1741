export { runningConsoles } from './registry.ts';
export { type ConsoleServer, serveConsole } from './server.ts';
export { storyOf } from './story.ts';
