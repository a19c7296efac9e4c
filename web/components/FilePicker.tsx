import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { addFiles, addPickedFolder } from '../state/disk.js';

interface Props {
  /** The side that a single chosen file or run takes. */
  side?: 0 | 1;
  folder?: boolean;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function FilePicker({ side, folder = false, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const pick = () => {
    input.current!.webkitdirectory = folder;
    input.current!.click();
  };
  return (
    <>
      <button {...button} onClick={pick} />
      <input
        ref={input}
        type="file"
        multiple={!folder}
        hidden
        onChange={({ currentTarget }) => {
          (folder ? addPickedFolder : addFiles)([...(currentTarget.files ?? [])], side);
          // Otherwise choosing the same file again is no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
