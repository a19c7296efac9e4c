// The foot of the page: the compare options, and the work in progress.
import { useEffect, useState } from 'preact/hooks';
import { runs, session, setOption } from '../state/session.js';
import { cancelTasks, tasks } from '../state/tasks.js';

const SWITCHES = [
  ['mapFreeVars', 'Pair free variables', 'Variables that nothing defines may pair up'],
  ['mapKeyVars', 'Pair map keys', 'Map keys that are still unpaired pair up in order'],
  ['skipTensorContent', 'Skip tensor content', 'Compare tensors by shape and dtype only'],
  ['ignoreIntWidth', 'Ignore int width', 'int32 2 equals int64 2'],
  ['ignorePrivateNames', 'Ignore private names', 'Private MLIR symbols may be renamed'],
] as const;

/** Quick work shows nothing, so that the bar does not flicker. */
const PROGRESS_DELAY_MS = 150;

function CompareSwitches() {
  const { options } = session.value;
  const attrs = options.ignoreAttrs.join(', ');
  return (
    <div class="switches" role="group" aria-label="Compare options">
      {SWITCHES.map(([name, label, hint]) => (
        <label key={name} title={hint}>
          <input
            type="checkbox"
            checked={options[name]}
            onChange={(event) => setOption(name, event.currentTarget.checked)}
          />
          {label}
        </label>
      ))}
      <label title="Attributes and annotations to leave out, separated by commas">
        Ignore attributes
        <input
          key={attrs}
          type="text"
          placeholder="name, name"
          spellcheck={false}
          defaultValue={attrs}
          onChange={({ currentTarget }) =>
            setOption('ignoreAttrs', currentTarget.value.split(/[\s,]+/).filter(Boolean))
          }
        />
      </label>
    </div>
  );
}

function Progress() {
  const [task] = tasks.value;
  const busy = task !== undefined;
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(busy), PROGRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  const shown = busy && late;
  return (
    <div class="progress" data-busy={busy}>
      {shown && <div class="progress-bar" role="progressbar" aria-label="Working" />}
      <span role="status">{shown && `${task.label}…`}</span>
      {shown && <button onClick={cancelTasks}>Cancel</button>}
    </div>
  );
}

export function StatusBar() {
  const { files } = session.value;
  return (
    <footer class="status-bar">
      {files.length + runs.value.length > 0 ? (
        <CompareSwitches />
      ) : (
        <span class="muted">Files are read in this browser. Nothing is uploaded.</span>
      )}
      <Progress />
    </footer>
  );
}
