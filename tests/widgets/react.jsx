import { createRoot } from 'react-dom/client';
import { root, widget } from './data.js';

/** Shows the widget that the address names. */
export function show(widgets, Wrapper = ({ children }) => children) {
  const Widget = widgets[widget()];
  createRoot(root()).render(
    <Wrapper>
      <Widget />
    </Wrapper>,
  );
}
