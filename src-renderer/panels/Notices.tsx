import { CircleAlert, CircleCheck, TriangleAlert, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { attempt, dismiss, notices } from '../editor/notices';
import { IconButton } from './controls/buttons';

const ICONS = { info: CircleCheck, warning: TriangleAlert, error: CircleAlert };

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((notice) => {
        const Icon = ICONS[notice.kind];
        return (
          <div key={notice.text} class={`notice ${notice.kind}`} role={notice.kind === 'info' ? 'status' : 'alert'}>
            <Icon size={16} />
            <p>{notice.text}</p>
            {notice.actions.map(({ label, run }) => (
              <button
                key={label}
                type="button"
                class="button"
                onClick={() => {
                  dismiss(notice);
                  attempt(run);
                }}
              >
                {label}
              </button>
            ))}
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
