import '@fontsource-variable/inter/wght.css';
import { render } from 'preact';
import { connectCommands } from './editor/actions';
import { request } from './editor/bridge';
import { followErosion } from './editor/eroding';
import { connectFiles } from './editor/importing';
import { followWithJournal } from './editor/journalling';
import { connectKeyboard } from './editor/keyboard';
import { followTerrain } from './editor/land';
import { reportError } from './editor/notices';
import { templates, terrainFrom } from './editor/templates';
import { App } from './panels/App';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/sidebar.css';
import './styles/dialogs.css';
import './styles/brushes.css';
import './styles/views.css';
import './styles/measure.css';
import './styles/materials.css';
import './styles/small-window.css';
import { probeWebGl } from './viewport/viewport';

window.addEventListener('error', (event) => reportError(event.error ?? event.message));
window.addEventListener('unhandledrejection', (event) => reportError(event.reason));

const renderer = probeWebGl();
if (renderer === undefined) await request('noWebGl', undefined);

followTerrain();
followErosion();
followWithJournal();
connectCommands();
connectKeyboard();
render(<App renderer={renderer} />, document.body);
await connectFiles(terrainFrom(templates[0]));
