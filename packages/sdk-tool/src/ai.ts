export { toAiSdkTools } from './ai-tools.ts';
