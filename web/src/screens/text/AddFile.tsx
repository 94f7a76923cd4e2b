import { FilePlus, FileUp } from "lucide-react";
import { type FormEvent, type ReactElement, useState } from "react";
import { FileButton } from "../../components/FileButton";
import { Refusal } from "../../components";
import { navigate } from "../../project";
import { useSession } from "../../project/context";
import { listPicked } from "../../storage/disk";
import { Button, Dialog, IconButton, Labelled } from "../../ui";
import { addFiles } from "./addFiles";

/** A button that adds files from the device, or a new card file. */
export function AddFile(): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={FilePlus} label="Add a file" onClick={() => setOpen(true)} />
      {open && <AddFileDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AddFileDialog({ onClose }: { onClose: () => void }): ReactElement {
  const session = useSession();
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState<string | null>(null);

  async function create(event: FormEvent): Promise<void> {
    event.preventDefault();
    const path = `${name.trim().replace(/\.cards$/i, "")}.cards`;
    if ([...session.store.state.files.keys()].some((taken) => taken.toLowerCase() === path.toLowerCase())) {
      return setRefusal(`There is a file called “${path}” already.`);
    }
    await session.store.edit({ op: "addFiles", files: [{ path, bytes: new TextEncoder().encode("\n") }] });
    onClose();
    navigate({ id: path });
  }

  async function add(files: File[]): Promise<void> {
    onClose();
    await addFiles(session, listPicked(files));
  }

  return (
    <Dialog title="Add a file" size="small" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => void create(event).catch(({ message }: Error) => setRefusal(message))}
      >
        <FileButton icon={FileUp} multiple onFiles={add}>
          Choose from this device
        </FileButton>
        <Labelled label="Or name a new card file" problems={refusal && <Refusal reason={refusal} />}>
          {(labelling) => (
            <div className="row">
              <input
                {...labelling}
                className="input"
                placeholder="monsters"
                autoComplete="off"
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
              <Button type="submit" variant="primary" disabled={!name.trim()}>
                Make it
              </Button>
            </div>
          )}
        </Labelled>
      </form>
    </Dialog>
  );
}
