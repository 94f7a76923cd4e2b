/** Makes a picture fit for a card: not too large, and in a format that the core reads. */
import type { File as ProjectFile } from "../../../generated/types";
import { toBlob } from "../../core/files";
import { readFile } from "../../storage/disk";

/** In pixels. It covers the long side of a poker card at 600 dpi. */
const LONGEST_SIDE = 2100;
const MOST_PIXELS = 120_000_000;
const MOST_BYTES = 60_000_000;

const isDrawing = (path: string): boolean => /\.svg$/i.test(path);

/** Whether a dropped or pasted file is meant as a picture. */
export function isPicture({ type, name }: File): boolean {
  return type.startsWith("image/") || /\.(png|jpe?g|svg|gif|webp|avif|bmp|tiff?|hei[cf])$/i.test(name);
}

/** A picture as the browser takes it. It knows all other formats by their content. */
export function pictureBlob({ path, bytes }: ProjectFile): Blob {
  return toBlob(bytes, isDrawing(path) ? "image/svg+xml" : "");
}

/**
 * Hands a picture to `store`, which rejects one that the core cannot read. A large photo is scaled down first.
 * Any other keeps its bytes, unless only the browser can read them.
 */
export async function storePicture(file: File, store: (picture: ProjectFile) => Promise<unknown>): Promise<void> {
  if (file.size > MOST_BYTES) {
    throw new Error(`That picture is ${Math.ceil(file.size / 1e6)} MB. Pick one of at most ${MOST_BYTES / 1e6} MB.`);
  }
  const original = { path: file.name, bytes: await readFile(file) };
  const image = await loadImage(pictureBlob(original));
  const photo = image !== null && !isDrawing(file.name);
  if (photo && image.width * image.height > MOST_PIXELS) {
    throw new Error(
      `That picture is ${image.width} by ${image.height} pixels, which is too large. Pick a smaller one.`,
    );
  }
  if (!photo || Math.max(image.width, image.height) <= LONGEST_SIDE) {
    try {
      return void (await store(original));
    } catch (refusal) {
      if (!image) throw refusal;
    }
  }
  await store(await convert(original, image));
}

/** Null if the browser cannot read it. Only the size is read here: the pixels wait until they are drawn. */
export async function loadImage(blob: Blob): Promise<HTMLImageElement | null> {
  const image = new Image();
  const loaded = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = URL.createObjectURL(blob);
  });
  URL.revokeObjectURL(image.src);
  return loaded ? image : null;
}

/** A JPEG, or a PNG if some of the picture is see-through. */
async function convert(picture: ProjectFile, image: HTMLImageElement): Promise<ProjectFile> {
  const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), isDrawing(picture.path) ? Infinity : 1);
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  try {
    // A bitmap is decoded off the page's thread, so a large photo does not freeze the page.
    const source = isDrawing(picture.path) ? image : await createImageBitmap(pictureBlob(picture));
    context.drawImage(source, 0, 0, width, height);
    if (source instanceof ImageBitmap) source.close();
  } catch {
    throw new Error(`“${picture.path}” is damaged. Try another copy of the picture.`);
  }
  const opaque = isOpaque(context.getImageData(0, 0, width, height));
  const path = `${picture.path.replace(/\.\w+$/, "")}.${opaque ? "jpg" : "png"}`;
  return { path, bytes: await readFile(await encode(canvas, opaque ? "image/jpeg" : "image/png")) };
}

function isOpaque({ data }: ImageData): boolean {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return false;
  return true;
}

export function encode(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const failure = new Error("The browser is short of memory, and could not save the picture.");
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(failure)), type, 0.9);
  });
}
