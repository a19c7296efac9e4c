// The top of the page: tabs, the open files and the theme.
import { Fragment } from 'preact';
import { FilePicker } from '../components/FilePicker.js';
import { Icon, IconButton } from '../components/Icon.js';
import { closeFile, showFiles, swapFiles } from '../state/files.js';
import { currentView, hrefOf } from '../state/route.js';
import { session } from '../state/session.js';
import { theme, toggleTheme } from '../state/theme.js';
import { VIEWS } from './views.js';

/** For a file that holds several programs. */
function ProgramPicker({ side }: { side: number }) {
  const { files } = session.value;
  const file = files[side];
  if (!file.programs) return null;
  return (
    <select
      aria-label={`${side === 0 ? 'Left' : 'Right'} program`}
      value={file.pick ?? ''}
      onChange={({ currentTarget: { value } }) =>
        showFiles(files.with(side, { ...file, part: value || undefined }), currentView.value)
      }
    >
      <option value="">whole file</option>
      {file.programs.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

export function Header({ current }: { current: string }) {
  const { files } = session.value;
  const dark = theme.value === 'dark';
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
              <ProgramPicker side={side} />
              <IconButton
                icon="close"
                label={`Close ${file.name}`}
                onClick={() => closeFile(side)}
              />
            </span>
          </Fragment>
        ))}
        {files.length === 1 && files[0].programs && (
          <button
            onClick={() =>
              showFiles(files[0].programs!.slice(0, 2).map((part) => ({ ...files[0], part })))
            }
          >
            Compare its programs
          </button>
        )}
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
