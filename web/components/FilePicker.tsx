import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { addFiles, fromDisk } from '../state/files.js';
import { openPickedFolder } from '../state/folder.js';

interface Props {
  /** The side that a single chosen file takes. Without one, the button opens a folder. */
  side?: 0 | 1;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function FilePicker({ side, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const pick = () => {
    input.current!.webkitdirectory = side === undefined;
    input.current!.click();
  };
  return (
    <>
      <button {...button} onClick={pick} />
      <input
        ref={input}
        type="file"
        multiple={side !== undefined}
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          if (side === undefined) openPickedFolder(files);
          else addFiles(fromDisk(files), side);
          // Otherwise choosing the same file again is no change.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
