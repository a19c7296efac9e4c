// Light or dark: the system's choice, until the user makes one.
import { effect, signal } from '@preact/signals';

type Theme = 'light' | 'dark';

const KEY = 'irlens-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

function preferred(): Theme {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved === 'light' || saved === 'dark') return saved;
  } catch {
    // Storage can be forbidden, notably on file://.
  }
  return system.matches ? 'dark' : 'light';
}

export const theme = signal(preferred());

effect(() => void (document.documentElement.dataset.theme = theme.value));
system.addEventListener('change', () => (theme.value = preferred()));

export function toggleTheme(): void {
  theme.value = theme.value === 'dark' ? 'light' : 'dark';
  try {
    localStorage.setItem(KEY, theme.value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
