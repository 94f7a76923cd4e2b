import { Observable } from "../../project/observable";
import { PAPER } from "./paint";
import { encode, loadImage } from "./prepare";

/** In pixels. The picture of a card is mostly wider than it is tall. */
const [WIDTH, HEIGHT] = [1200, 800];
const UNDO_STEPS = 100;

interface DrawingState {
  /** The canvas after each stroke, as a PNG. */
  steps: Promise<Blob>[];
  /** The step that is shown. */
  at: number;
}

/** A canvas with undo. Every state of it is saved at once, so a closed tab loses no drawing. */
export class Drawing extends Observable<DrawingState> {
  readonly context: CanvasRenderingContext2D;
  private saving: Promise<unknown> = Promise.resolve();

  /** `save` must not reject. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    start: HTMLImageElement | null,
    private readonly save: (png: Promise<Blob>) => Promise<unknown>,
  ) {
    super({ steps: [], at: 0 });
    const scale = start ? WIDTH / Math.max(start.width, start.height) : 1;
    canvas.width = Math.ceil((start?.width ?? WIDTH) * scale);
    canvas.height = Math.ceil((start?.height ?? HEIGHT) * scale);
    this.context = canvas.getContext("2d", { willReadFrequently: true })!;
    this.show(start);
    this.set({ steps: [encode(canvas, "image/png")] });
  }

  /** Keeps what is on the canvas as a step. */
  commit(): void {
    const steps = [...this.state.steps.slice(0, this.state.at + 1), encode(this.canvas, "image/png")];
    this.moveTo({ steps: steps.slice(-UNDO_STEPS), at: Math.min(steps.length, UNDO_STEPS) - 1 });
  }

  clear(): void {
    this.show(null);
    this.commit();
  }

  /** Undoes with -1, and redoes with 1. */
  async travel(by: number): Promise<void> {
    const { steps, at } = this.state;
    const step = steps[at + by];
    if (!step) return;
    this.moveTo({ steps, at: at + by });
    const image = await loadImage(await step);
    if (this.present === step) this.show(image);
  }

  /** Resolves once the last stroke is in the project. */
  saved(): Promise<unknown> {
    return this.saving;
  }

  private get present(): Promise<Blob> | undefined {
    return this.state.steps[this.state.at];
  }

  private moveTo(state: DrawingState): void {
    this.set(state);
    const step = this.present!;
    this.saving = this.saving.then(() => (this.present === step ? this.save(step) : undefined));
  }

  private show(image: HTMLImageElement | null): void {
    const { width, height } = this.canvas;
    this.context.fillStyle = PAPER;
    this.context.fillRect(0, 0, width, height);
    if (image) this.context.drawImage(image, 0, 0, width, height);
  }
}
