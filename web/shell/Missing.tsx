import { FilePicker } from '../components/FilePicker.js';
import { startAfresh } from '../state/files.js';
import { missing } from '../state/session.js';
import { plainName } from '../state/shelf.js';

/** In place of a view, when the URL names files that the page does not have. */
export function Missing() {
  const them = missing.value.length > 1 ? 'them' : 'it';
  return (
    <div class="empty missing" role="status">
      <p>
        This address shows <b>{missing.value.map(plainName).join(' and ')}</b>, which this page does
        not have: a browser forgets a page’s files when it reloads. Drop or choose {them} again, and
        you will be back where you were.
      </p>
      <div>
        <FilePicker class="primary">Choose files…</FilePicker>
        <FilePicker folder>Choose a folder…</FilePicker>
        <button onClick={startAfresh}>Start afresh</button>
      </div>
    </div>
  );
}
