import { type ReactElement, type ReactNode, useId } from "react";
import type { Edit } from "../../../generated/types";
import { Refusal, useRefusal, useTypedEdit } from "../../components";
import { Button, Dialog } from "../../ui";

interface EditDialogProps {
  title: string;
  size?: "small" | "medium";
  /** The words on the main button. */
  confirm: string;
  /** What that button does. Null while the form is not filled in. */
  edit: Edit | null;
  /** Another button, before the main one. */
  action?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** A form that makes one edit when it is sent. If the core refuses, it stays open and says why. */
export function EditDialog({ confirm, edit, action, children, ...dialog }: EditDialogProps): ReactElement {
  const form = useId();
  const send = useTypedEdit();
  const [refusal, attempt] = useRefusal();
  return (
    <Dialog
      {...dialog}
      actions={
        <>
          {action}
          <Button variant="primary" type="submit" form={form} disabled={!edit}>
            {confirm}
          </Button>
        </>
      }
    >
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (edit) void attempt(send(edit).then(dialog.onClose));
        }}
      >
        {children}
        {refusal && <Refusal reason={refusal} />}
      </form>
    </Dialog>
  );
}
