import { useRef } from 'preact/hooks';
import { openPickedFolder } from '../../state/folder.js';

export function FolderPicker() {
  const input = useRef<HTMLInputElement>(null);
  const pick = () => {
    input.current!.webkitdirectory = true;
    input.current!.click();
  };
  return (
    <>
      <button onClick={pick}>Choose a folder…</button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          openPickedFolder([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
    </>
  );
}
