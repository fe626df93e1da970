// Taps, drags and pinches, by finger or mouse.

/** @typedef {{ x: number, y: number }} Point */

const DRAG_AFTER = 6;
const DOUBLE_WITHIN = 300;

/** @param {Point} from @param {Point} to */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/**
 * @param {HTMLElement} surface
 * @param {object} on
 * @param {(target: Element, byTouch: boolean) => boolean} on.tap Returns whether it hit something.
 * @param {(right: number, down: number) => void} on.drag
 * @param {(factor: number) => void} on.zoom
 */
export function followGestures(surface, { tap, drag, zoom }) {
  /** Where each pointer that is down was last. @type {Map<number, Point>} */
  const pointers = new Map();
  let moved = false;
  let hit = false;
  surface.addEventListener("pointerdown", ({ pointerId, isPrimary, x, y }) => {
    if (isPrimary) pointers.clear();
    pointers.set(pointerId, { x, y });
    moved = pointers.size > 1;
    hit = false;
  });
  surface.addEventListener("pointermove", ({ pointerId, buttons, x, y }) => {
    const [last, now] = [pointers.get(pointerId), { x, y }];
    if (!last || !buttons || (!moved && distance(last, now) < DRAG_AFTER)) return;
    moved = true;
    const other = [...pointers.values()].find((each) => each !== last);
    if (other) zoom(distance(other, now) / Math.max(1, distance(other, last)));
    else drag(x - last.x, y - last.y);
    pointers.set(pointerId, now);
  });
  // Not `click`, which is lost if the target is drawn anew between the press and the release.
  surface.addEventListener("pointerup", ({ pointerId, pointerType, target, button }) => {
    if (!pointers.delete(pointerId) || moved || button || !(target instanceof Element)) return;
    hit = tap(target, pointerType === "touch");
  });
  // The click that follows a touch would close a menu that the tap has just opened.
  surface.addEventListener("touchend", (event) => hit && event.preventDefault());
  surface.addEventListener("wheel", ({ deltaY }) => zoom(0.998 ** deltaY), { passive: true });
}

/**
 * Drops the second click of a double click or tap, which would do a thing twice, or land on
 * whatever the first one had moved under the pointer.
 * @param {HTMLElement} surface
 * @param {string} targets A selector.
 * @param {(firstAt: number) => void} dropped Is told when the first click was.
 */
export function ignoreDoubleClicks(surface, targets, dropped) {
  let last = { x: 0, y: 0, timeStamp: -DOUBLE_WITHIN };
  const judge = (/** @type {MouseEvent} */ event) => {
    const { x, y, timeStamp, detail, target } = event;
    // A key gives no detail, and Safari gives every tap a detail of 1.
    const near =
      timeStamp - last.timeStamp < DOUBLE_WITHIN && distance(last, event) < DRAG_AFTER * 2;
    const repeated = detail > 1 || (detail === 1 && near);
    if (repeated && target instanceof Element && target.closest(targets)) {
      event.stopPropagation();
      dropped(last.timeStamp);
    }
    last = { x, y, timeStamp };
  };
  surface.addEventListener("click", judge, { capture: true });
}
