import { expect, test } from "vitest";
import { BODY, canGrip, contains, type Drag, drag, turn } from "../../src/screens/look/geometry";

const from = { x: 10, y: 20, width: 30, height: 10 };
const free = { x: true, y: true, width: true, height: true };
const start: Drag = { from, rotation: 0, free, grip: BODY };
const snapping = { lines: { x: [31.5], y: [] }, reach: 1 };

test("a box snaps its middle to a near line, and else to the grid", () => {
  expect(drag(start, { x: 6, y: 3.3 }, snapping)).toEqual({
    frame: { ...from, x: 16.5, y: 23.5 },
    guides: { x: [31.5], y: [] },
  });
  expect(drag(start, { x: 6, y: 3.3 }, null).frame).toEqual({ ...from, x: 16, y: 23.3 });
});

test("a resize keeps the far edge still, and never turns the box inside out", () => {
  const corner: Drag = { ...start, grip: { x: -1, y: -1 } };
  expect(drag(corner, { x: 4, y: 50 }, null).frame).toEqual({ x: 14, y: 29, width: 26, height: 1 });
});

test("a turned box grows along its own side", () => {
  const { frame } = drag({ ...start, rotation: 90, grip: { x: 1, y: 0 } }, { x: 0, y: 10 }, null);
  expect(frame).toEqual({ x: 5, y: 25, width: 40, height: 10 });
  expect(contains(frame, 90, { x: 25, y: 49 })).toBe(true);
  expect(contains(frame, 90, { x: 40, y: 30 })).toBe(false);
  expect(turn({ x: 1, y: 0 }, 90).y).toBe(1);
});

test("what is not free stays, and has no handle", () => {
  const pinned = { ...free, x: false };
  expect(drag({ ...start, free: pinned }, { x: 9, y: 1 }, snapping).frame).toEqual({ ...from, y: 21 });
  expect(canGrip({ x: -1, y: 0 }, pinned)).toBe(false);
  expect(canGrip({ x: 1, y: -1 }, pinned)).toBe(true);
});
