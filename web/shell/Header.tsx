// The top of the page: tabs, the open files and the theme.
import { Fragment } from 'preact';
import { FilePicker } from '../components/FilePicker.js';
import { Icon, IconButton } from '../components/Icon.js';
import { closeFile, swapFiles } from '../state/files.js';
import { hrefOf } from '../state/route.js';
import { useSession } from '../state/session.js';
import { useStore } from '../state/store.js';
import { theme, toggleTheme } from '../state/theme.js';
import { VIEWS } from './views.js';

export function Header({ current }: { current: string }) {
  const { files } = useSession();
  const dark = useStore(theme) === 'dark';
  const tabs = [...VIEWS].filter(([name, view]) => name === current || (view.hasTab?.() ?? true));
  return (
    <header class="app-header">
      <h1>
        <Icon name="lens" />
        irlens
      </h1>
      <nav aria-label="Views">
        {tabs.map(([name, { title }]) => (
          <a key={name} href={hrefOf(name)} aria-current={name === current ? 'page' : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <div class="open-files" role="group" aria-label="Open files">
        {files.map((file, side) => (
          <Fragment key={side}>
            {side > 0 && <IconButton icon="swap" label="Swap the files" onClick={swapFiles} />}
            <span class="file-chip" title={`${file.name} (${file.summary})`}>
              <span class="file-name">
                <bdi>{file.name}</bdi>
              </span>
              <IconButton
                icon="close"
                label={`Close ${file.name}`}
                onClick={() => closeFile(file)}
              />
            </span>
          </Fragment>
        ))}
        {files.length === 1 && <FilePicker side={1}>Compare with…</FilePicker>}
      </div>
      <IconButton
        icon={dark ? 'sun' : 'moon'}
        label={`Switch to the ${dark ? 'light' : 'dark'} theme`}
        onClick={toggleTheme}
      />
    </header>
  );
}
