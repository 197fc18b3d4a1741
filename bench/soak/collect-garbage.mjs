// Loaded into the server before its own code. Left alone, V8 doubles the heap's spare room at a moment of its
// own choosing, which looks like a leak. So the soak signals the server to collect its garbage.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

process.on('SIGUSR2', () => {
  // The flag is set this late because V8 refuses the server's compiled code if its flags differ at the start.
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
});
