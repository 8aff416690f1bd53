import type { ReactNode } from 'react';

const SAVED_THEME = 'bluefrog:theme';

export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(SAVED_THEME) ?? 'system';
}

export function ThemePicker(): ReactNode {
  const choose = (theme: string): void => {
    localStorage.setItem(SAVED_THEME, theme);
    applyTheme();
  };
  return (
    <select
      aria-label="Theme"
      defaultValue={document.documentElement.dataset.theme}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="system">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
