import brotli from "brotli-dec-wasm";
import { keepForOffline } from "../offline";
import type { Connect, Response as CoreResponse } from "./protocol";
import CoreWorker from "./worker?worker&inline";

/** Fetches and compiles the core (see tools/core.ts), and gives a way to start workers that run it. */
export async function loadCore(onProgress: (share: number) => void): Promise<Connect> {
  const tag = document.querySelector<HTMLMetaElement>('meta[name="deckpress-core"]');
  const download = await fetch(tag?.content ?? "");
  if (!download.ok || !download.body) throw new Error(`The download failed (${download.status}).`);
  keepForOffline(download);

  let received = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress(received / Number(tag?.dataset.size));
      controller.enqueue(chunk);
    },
  });
  const packed = await new Response(download.body.pipeThrough(counter)).arrayBuffer();
  const wasm = (await brotli).decompress(new Uint8Array(packed));
  const module = await WebAssembly.compile(wasm as Uint8Array<ArrayBuffer>);

  return (receive) => {
    const worker = new CoreWorker();
    worker.onmessage = ({ data }: MessageEvent<CoreResponse>) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({ type: "crashed" });
    };
    worker.postMessage(module);
    return { send: (request) => worker.postMessage(request), close: () => worker.terminate() };
  };
}
