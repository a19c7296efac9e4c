import { useEffect, useErrorBoundary } from 'preact/hooks';
import { Icon, IconButton } from '../components/Icon.js';
import { hrefOf, route } from '../state/route.js';
import { useSession } from '../state/session.js';
import { useStore } from '../state/store.js';
import { messageOf, problem } from '../state/tasks.js';
import { Header } from './Header.js';
import { StatusBar } from './StatusBar.js';
import { useIntake } from './intake.js';
import { launching, launchNote } from './launch.js';
import { type View, VIEWS } from './views.js';

function Problem() {
  const message = useStore(problem);
  if (message === undefined) return null;
  return (
    <div class="problem">
      <Icon name="warning" />
      <p role="alert">{message}</p>
      <IconButton icon="close" label="Dismiss the error" onClick={() => problem.set(undefined)} />
    </div>
  );
}

function Note() {
  const note = useStore(launchNote);
  const { files } = useSession();
  if (!note?.ids.every((id) => files.some((file) => file.id === id))) return null;
  return (
    <p class="launch-note" role="note">
      {note.text}
    </p>
  );
}

function Stage({ view }: { view: View }) {
  const { files } = useSession();
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  if (useStore(launching)) return <div class="empty">Opening…</div>;
  if (error !== undefined) {
    return (
      <div class="empty">
        <p role="alert" class="error-text">
          This view failed: {messageOf(error)}
        </p>
        <button onClick={reset}>Try again</button>
      </div>
    );
  }
  if (view.needs > 0 && files.some((file) => file.isDatabase)) {
    return (
      <div class="empty">
        <p>
          A database holds many modules. <a href={hrefOf('workloads')}>Choose a workload</a> first.
        </p>
      </div>
    );
  }
  if (files.length >= view.needs) return <view.Component />;
  return (
    <div class="empty">
      <p>
        This view needs {view.needs === 1 ? 'a file' : 'two files'}. Drop{' '}
        {view.needs - files.length === 1 ? 'one' : 'them'} here, or{' '}
        <a href={hrefOf('start')}>choose a file or an example</a>.
      </p>
    </div>
  );
}

export function App() {
  const asked = useStore(route).view;
  const name = VIEWS.has(asked) ? asked : 'start';
  const view = VIEWS.get(name)!;
  const { files } = useSession();
  const dragging = useIntake();
  useEffect(() => {
    const names = files.map((file) => file.name).join(' → ');
    document.title = [names, view.title, 'irlens'].filter(Boolean).join(' · ');
  }, [files, view]);
  return (
    <div class={dragging ? 'app dragging' : 'app'}>
      <Header current={name} />
      <main data-view={name}>
        <Problem />
        <Note />
        <Stage
          key={[name, ...files.map(({ id, workload }) => [id, workload])].join()}
          view={view}
        />
      </main>
      <StatusBar />
    </div>
  );
}
