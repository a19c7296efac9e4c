import { useEffect, useRef, useState } from 'preact/hooks';
import { params, setParams } from '../state/route.js';

interface Props {
  /** The parameter of the URL that holds the text. */
  param: string;
  label: string;
  hint?: string;
  /** For a costly search: how long typing must pause, unless Enter ends it. */
  pauseMs?: number;
  onEnter?: (backwards: boolean) => void;
}

export function SearchBox({ param, label, hint = label, pauseMs, onEnter }: Props) {
  const [draft, setDraft] = useState<string>();
  const timer = useRef<number>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const commit = (text: string) => {
    clearTimeout(timer.current);
    setDraft(undefined);
    setParams({ [param]: text || undefined }, { replace: true });
  };
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      value={draft ?? params.value[param] ?? ''}
      onInput={({ currentTarget: { value } }) => {
        if (pauseMs === undefined || value === '') return commit(value);
        setDraft(value);
        clearTimeout(timer.current);
        timer.current = window.setTimeout(() => commit(value), pauseMs);
      }}
      onKeyDown={({ key, shiftKey, currentTarget }) => {
        if (key !== 'Enter') return;
        commit(currentTarget.value);
        onEnter?.(shiftKey);
      }}
    />
  );
}

/** Whether `text` holds what was typed, whatever its case and the spaces around it. */
export function matches(text: string, typed = ''): boolean {
  return text.toLowerCase().includes(typed.trim().toLowerCase());
}
