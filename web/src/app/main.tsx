/** Where the page starts: it loads the styles, starts the worker or settles the key, and renders. */

import '@fontsource-variable/figtree/wght.css';
import '../ui/base.css';
import '../ui/pages.css';
import '../board/layout.css';
import '../board/2d/board.css';
import '../board/badges.css';
import { render } from 'preact';
import { watchInstalling } from '../local/install';
import { site } from '../local/manifest';
import { startWorker } from '../local/transport';
import { App, takeKey } from './app';

if (site) {
  startWorker();
  watchInstalling();
}
void takeKey().then(() => render(<App />, document.getElementById('app') as HTMLElement));
