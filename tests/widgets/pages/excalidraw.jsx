import { Excalidraw } from '@excalidraw/excalidraw';
import '@excalidraw/excalidraw/index.css';
import { report } from '../data.js';
import { show } from '../react.jsx';

const shapes = (all) =>
  report(
    all.map(({ type, width, height, text }) => text ?? `${type} ${Math.round(width)}x${Math.round(height)}`),
  );
const board = () => (
  <div style={{ height: 620 }}>
    <Excalidraw onChange={shapes} />
  </div>
);

show({ rectangle: board, stroke: board, text: board });
