import { Camera, CameraOff } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { report } from "../../project";
import { Button, Dialog, EmptyState } from "../../ui";
import { encode } from "./prepare";

interface CameraDialogProps {
  onPhoto: (jpeg: Blob) => unknown;
  onClose: () => void;
}

/** Takes a photo with a laptop's camera, which is on only while this is open. */
export function CameraDialog({ onPhoto, onClose }: CameraDialogProps): ReactElement {
  const video = useRef<HTMLVideoElement>(null);
  const [ready, setReady] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  useEffect(() => {
    const start = async (): Promise<MediaStream> => {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { width: 1920, facingMode: "environment" } });
      if (video.current) video.current.srcObject = stream;
      return stream;
    };
    const started = start().catch(({ name }: Error) =>
      setProblem(
        name === "NotAllowedError"
          ? "The browser does not let deckpress use the camera. You can allow it beside the address bar."
          : "This device has no camera, or another program is using it.",
      ),
    );
    return () => void started.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
  }, []);

  async function shoot(source: HTMLVideoElement): Promise<void> {
    const size = { width: source.videoWidth, height: source.videoHeight };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d")!.drawImage(source, 0, 0);
    onClose();
    await onPhoto(await encode(canvas, "image/jpeg"));
  }

  const shutter = (
    <Button variant="primary" icon={Camera} disabled={!ready} onClick={() => void shoot(video.current!).catch(report)}>
      Take the photo
    </Button>
  );
  return (
    <Dialog title="Take a photo" onClose={onClose} actions={!problem && shutter}>
      {problem ? (
        <EmptyState icon={CameraOff} title="No camera">
          {problem}
        </EmptyState>
      ) : (
        <div className="stack tight">
          <video ref={video} className="camera" autoPlay muted playsInline onPlaying={() => setReady(true)} />
          <p className="muted">Hold up a drawing or a toy. The photo stays on this device.</p>
        </div>
      )}
    </Dialog>
  );
}
