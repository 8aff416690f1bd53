import { Component, type ReactNode } from 'react';

/** Keeps a fault in one screen from blanking the page. */
export class CrashGuard extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  render(): ReactNode {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <p role="alert" className="notice bad row">
        This screen could not be shown. <button onClick={() => location.reload()}>Reload</button>
      </p>
    );
  }
}
