// Takes files and text that are dropped or pasted anywhere on the page.
import { useLayoutEffect, useState } from 'preact/hooks';
import { addDroppedFolders, addFiles } from '../state/disk.js';

let pastes = 0;

const isInField = ({ target }: Event) =>
  target instanceof Element && target.closest('input:not([type=checkbox]), textarea') !== null;

function filesIn(transfer: DataTransfer): File[] {
  if (transfer.files.length > 0) return [...transfer.files];
  const text = transfer.getData('text/plain');
  return text.trim() ? [new File([text], `pasted ${++pastes}`)] : [];
}

function paste(event: ClipboardEvent): void {
  if (event.clipboardData && !isInField(event)) addFiles(filesIn(event.clipboardData));
}

function sideUnder({ target }: DragEvent): number | undefined {
  const slot = target instanceof Element ? target.closest<HTMLElement>('[data-file-slot]') : null;
  return slot ? Number(slot.dataset.fileSlot) : undefined;
}

/** Returns whether files are being dragged over the page. */
export function useIntake(): boolean {
  const [dragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    // A link or selection dragged within the page is no dump.
    let isOwnDrag = false;
    const isDump = (event: DragEvent) => {
      const types = event.dataTransfer?.types ?? [];
      const isText = types.includes('text/plain') && !isOwnDrag && !isInField(event);
      return isText || types.includes('Files');
    };
    const over = (event: DragEvent) => {
      if (!isDump(event)) return;
      event.preventDefault();
      setDragging(true);
    };
    const drop = (event: DragEvent) => {
      setDragging(false);
      if (!event.dataTransfer || !isDump(event)) return;
      event.preventDefault();
      const folders = [...event.dataTransfer.items]
        .map((item) => item.webkitGetAsEntry())
        .filter((entry): entry is FileSystemDirectoryEntry => entry?.isDirectory === true);
      if (folders.length > 0) addDroppedFolders(folders, sideUnder(event));
      else addFiles(filesIn(event.dataTransfer), sideUnder(event));
    };
    addEventListener('dragstart', () => (isOwnDrag = true), { signal });
    addEventListener('dragend', () => (isOwnDrag = false), { signal });
    addEventListener('dragover', over, { signal });
    addEventListener('dragleave', (event) => event.relatedTarget ?? setDragging(false), { signal });
    addEventListener('drop', drop, { signal });
    addEventListener('paste', paste, { signal });
    return () => listeners.abort();
  }, []);
  return dragging;
}
