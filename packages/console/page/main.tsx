import { render } from 'preact';
import { App } from './app.tsx';
import './layout.css';
import './parts.css';

render(<App />, document.body);
