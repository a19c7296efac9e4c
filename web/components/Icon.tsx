const PATHS = {
  lens: 'M1.2 8a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0M5.6 8a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0',
  close: 'M4 4l8 8M12 4l-8 8',
  swap: 'M2.5 5h11M11 2.5L13.5 5L11 7.5M13.5 11h-11M5 8.5L2.5 11L5 13.5',
  moon: 'M13.5 9.5A6 6 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z',
  sun: 'M5.2 8a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1.1 1.1M11.9 11.9L13 13M3 13l1.1-1.1M11.9 4.1L13 3',
  file: 'M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3',
  warning: 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.2',
  diff: 'M1.5 2.5h13v11h-13zM8 2.5v11M3.3 8h3M9.8 8h3M11.3 6.5v3',
  graph: 'M6 1.5h4v3.5h-4zM1.5 11h4v3.5h-4zM10.5 11h4v3.5h-4zM7 5l-3.5 6M9 5l3.5 6M5.5 12.7h5',
  functions: 'M2 3.5h12M5 8h9M5 12.5h9M2.5 3.5v9M2.5 8h.8M2.5 12.5h.8',
  inspector: 'M2 6.5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M9.8 9.8L14 14',
  stripes: 'M2 2h12v12h-12zM7 2v12M12 2v12M2 7h12M2 12h12',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }) {
  const { icon, label, onClick } = props;
  return (
    <button class="quiet icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
