// What the page says above every view: errors, and what the open files are not.
import { Icon, IconButton } from '../components/Icon.js';
import { session } from '../state/session.js';
import { problem } from '../state/tasks.js';
import { launchNote } from './launch.js';

export function Notes() {
  const { files } = session.value;
  const note = launchNote.value;
  const extracts = files.filter(({ extract }) => extract !== undefined);
  return (
    <>
      {problem.value !== undefined && (
        <div class="problem">
          <Icon name="warning" />
          <p role="alert">{problem.value}</p>
          <IconButton
            icon="close"
            label="Dismiss the error"
            onClick={() => (problem.value = undefined)}
          />
        </div>
      )}
      {note?.ids.every((id) => files.some((file) => file.id === id)) && (
        <p class="launch-note" role="note">
          {note.text}
        </p>
      )}
      {extracts.length > 0 && (
        <p class="launch-note" role="note">
          This is an extract of {extracts.map(({ name }) => name).join(' and ')}: only{' '}
          {extracts[0].extract}. The rest was left out, and may differ.
        </p>
      )}
    </>
  );
}
