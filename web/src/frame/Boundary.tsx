import { Bug, RotateCw } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button, EmptyState } from "../ui";

/** Shows a plain message in place of a part of the page that failed, so that the rest stays usable. */
export class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    const retry = (
      <Button variant="primary" icon={RotateCw} onClick={() => this.setState({ failed: false })}>
        Try again
      </Button>
    );
    return (
      <EmptyState icon={Bug} title="This page has a fault" actions={retry}>
        The fault is in deckpress, and your cards are as you left them.
      </EmptyState>
    );
  }
}
