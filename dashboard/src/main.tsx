import { createRoot } from 'react-dom/client';
import { startSession } from './api/session.ts';
import { App } from './shell/app.tsx';
import { applyTheme } from './shell/theme.tsx';

applyTheme();
startSession();
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
