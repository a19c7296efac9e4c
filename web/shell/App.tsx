import { useEffect, useErrorBoundary } from 'preact/hooks';
import { currentView, hrefOf } from '../state/route.js';
import { missing, session } from '../state/session.js';
import { messageOf } from '../state/tasks.js';
import { Header } from './Header.js';
import { Missing } from './Missing.js';
import { Notes } from './Notes.js';
import { StatusBar } from './StatusBar.js';
import { useIntake } from './intake.js';
import { launching } from './launch.js';
import { type View, VIEWS } from './views.js';

function Stage({ view }: { view: View }) {
  const { files } = session.value;
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  if (launching.value) return <div class="empty">Opening…</div>;
  if (missing.value.length > 0) return <Missing />;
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
  const asked = currentView.value;
  const name = VIEWS.has(asked) ? asked : 'start';
  const view = VIEWS.get(name)!;
  const { files } = session.value;
  const dragging = useIntake();
  useEffect(() => {
    const names = files.map((file) => file.name).join(' → ');
    document.title = [names, view.title, 'irlens'].filter(Boolean).join(' · ');
  }, [files, view]);
  return (
    <div class={dragging ? 'app dragging' : 'app'}>
      <Header current={name} />
      <main data-view={name}>
        <Notes />
        <Stage key={[name, ...files.map(({ id, part }) => [id, part])].join()} view={view} />
      </main>
      <StatusBar />
    </div>
  );
}
