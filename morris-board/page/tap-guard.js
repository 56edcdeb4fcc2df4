// A tap does what was under the finger when it began, and a double tap is one tap. This holds for
// every control, so none has to guard itself.

/** A tap that begins this soon after the last one, and this near, is its second half. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

const CONTROLS = "button, a, label, summary, select, [data-ply]";
/** Quick taps on one of these are meant: to step, to count, or to change a man in a set-up. */
const REPEATING = '[data-repeats], [data-mode="setup"] .point, label, select';

/** @typedef {{ control: string, x: number, y: number, time: number }} Tap */

/** @type {Tap | null} The last tap that did something. */
let last = null;
/** @type {(Tap & { isEcho: boolean }) | null} */
let pressed = null;

/** @param {Event} event */
const elementOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/**
 * Names a control by what it does, since drawing may replace its element.
 * @param {Event} event
 */
function controlOf(event) {
  const element = elementOf(event);
  if (!element) return "";
  const place = element.getAttribute("data-point") ?? element.getAttribute("data-ply");
  return place ?? `${element.id} ${element.textContent}`;
}

/** @param {PointerEvent} event */
const isNearLast = ({ screenX, screenY }) =>
  last !== null && Math.hypot(screenX - last.x, screenY - last.y) < DOUBLE_TAP_PX;

/** @param {PointerEvent} event */
function wander(event) {
  if (event.pointerType === "mouse" && !isNearLast(event)) last = null;
}

/** @param {PointerEvent} event */
function press(event) {
  const tap = { control: controlOf(event), x: event.screenX, y: event.screenY };
  const isDouble = isNearLast(event) && event.timeStamp - (last?.time ?? 0) < DOUBLE_TAP_MS;
  const repeats = tap.control === last?.control && elementOf(event)?.matches(REPEATING);
  pressed = { ...tap, time: event.timeStamp, isEcho: isDouble && !repeats };
}

/** @param {MouseEvent} event */
function click(event) {
  const tap = pressed;
  pressed = null;
  // A key, a script or a label's own field clicks with no press.
  if (!tap || event.detail === 0) return;
  // A phone gives a press that just misses to the nearest control.
  const control = tap.control || controlOf(event);
  if (tap.isEcho || control !== controlOf(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control) {
    last = { ...tap, control, time: event.timeStamp };
  }
}

/** @param {MouseEvent} event */
function keepClosed(event) {
  // A list of choices opens on the press, and not on the click.
  if (pressed?.isEcho) event.preventDefault();
}

export function guardTaps() {
  document.addEventListener("pointerdown", press, { capture: true });
  document.addEventListener("pointermove", wander, { capture: true });
  document.addEventListener("mousedown", keepClosed, { capture: true });
  document.addEventListener("click", click, { capture: true });
}
