import { FilePicker } from '../../components/FilePicker.js';
import { Icon } from '../../components/Icon.js';
import { session } from '../../state/session.js';

const SIDES = [
  { title: 'Before', hint: 'Drop one file, or both', action: 'Choose files…' },
  { title: 'After', hint: 'Drop a file to compare with', action: 'Choose a second file…' },
];

function sizeOf({ size }: Blob): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function FileSlot({ side }: { side: 0 | 1 }) {
  const { files } = session.value;
  const file = files.at(side);
  const { title, hint, action } = SIDES[side];
  return (
    <section class={file ? 'start-slot filled' : 'start-slot'} data-file-slot={side}>
      <Icon name="file" />
      <strong>{file?.name ?? title}</strong>
      <span class="muted">{file ? `${file.summary}, ${sizeOf(file.blob)}` : hint}</span>
      <FilePicker
        side={side}
        class={side === files.length ? 'primary' : undefined}
        disabled={side > files.length}
      >
        {file ? 'Replace…' : action}
      </FilePicker>
    </section>
  );
}
