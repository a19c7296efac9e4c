// Takes files and text that are dropped or pasted anywhere on the page.
import { useLayoutEffect, useState } from 'preact/hooks';
import { addFiles, fromDisk, type NewFile } from '../state/files.js';
import { openDroppedFolder, withSchemas } from '../state/folder.js';
import { showError } from '../state/tasks.js';

let pastes = 0;

const isInField = ({ target }: Event) =>
  target instanceof Element && target.closest('input, textarea') !== null;

function filesIn(transfer: DataTransfer): NewFile[] {
  if (transfer.files.length > 0) return withSchemas(fromDisk(transfer.files));
  const text = transfer.getData('text/plain');
  return text.trim() ? [{ name: `pasted ${++pastes}`, blob: new Blob([text]) }] : [];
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
      const entry = event.dataTransfer.items[0].webkitGetAsEntry();
      if (entry?.isDirectory) openDroppedFolder(entry as FileSystemDirectoryEntry).catch(showError);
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
