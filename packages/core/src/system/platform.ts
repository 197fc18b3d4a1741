/** This folder holds what differs between Linux, macOS and Windows. Its rules take the system as a parameter, so that any machine can test them. */
import { posix, win32 } from 'node:path';

export type Platform = NodeJS.Platform;

/** The system that this process runs on. */
export const PLATFORM: Platform = process.platform;

export const pathsOf = (platform: Platform): typeof posix => (platform === 'win32' ? win32 : posix);
