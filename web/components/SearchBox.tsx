interface Props {
  label: string;
  hint?: string;
  value: string;
  onInput: (text: string) => void;
}

export function SearchBox({ label, hint = label, value, onInput }: Props) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}
