import type { Side } from '../protocol/listing.js';
import { session } from '../state/session.js';

/** Chooses between the left and the right file. It shows only when two are open. */
export function SidePicker({ side, onChange }: { side: Side; onChange: (side: Side) => void }) {
  const { files } = session.value;
  if (files.length < 2) return null;
  return (
    <div class="file-picker" role="group" aria-label="File">
      {([0, 1] as const).map((at) => (
        <button
          key={at}
          aria-pressed={at === side}
          title={files[at].name}
          onClick={() => onChange(at)}
        >
          {at === 0 ? 'Left' : 'Right'}
        </button>
      ))}
    </div>
  );
}
