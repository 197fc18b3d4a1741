import { Terminal } from '@xterm/xterm';
import '@xterm/xterm/css/xterm.css';
import { report, root } from '../data.js';

const terminal = new Terminal();
terminal.open(root());
terminal.onData((keys) => terminal.write(report((window.state ?? '') + keys).slice(-keys.length)));
