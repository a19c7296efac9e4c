import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { addFiles, fromDisk } from '../state/files.js';

interface Props {
  /** The side that a single chosen file takes. */
  side: 0 | 1;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function FilePicker({ side, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          addFiles(fromDisk(currentTarget.files ?? []), side);
          // Otherwise choosing the same file again is no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
