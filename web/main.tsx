import './styles/tokens.css';
import './styles/base.css';
import './styles/shell.css';
import { render } from 'preact';
import { App } from './shell/App.js';
import { launch } from './shell/launch.js';

void launch();
render(<App />, document.getElementById('app')!);
