// A double tap counts as one tap, and likewise Enter or Space pressed twice or held. The second would often do harm:
// it undoes the first, or meets whatever the first has put in that place.

/** The usual time for a double click. */
const milliseconds = 500;
/** Less than lies between two points on the smallest board. */
const pixels = 24;

type Press = PointerEvent | KeyboardEvent;

function isSame(first: Press, second: Press): boolean {
  if ("key" in first) return "key" in second && second.key === first.key && ["Enter", " "].includes(first.key);
  if ("key" in second) return false;
  return first.target === second.target || Math.hypot(first.x - second.x, first.y - second.y) < pixels;
}

export function ignoreDoublePresses(): void {
  let counted: Press | undefined;
  let isDouble = false;

  const onPress = (press: Press): void => {
    const isHeld = "key" in press && press.repeat;
    // A held Space clicks only once, when it is let go.
    if (isHeld && press.key === " ") return;
    isDouble = !!counted && isSame(counted, press) && (isHeld || press.timeStamp - counted.timeStamp < milliseconds);
    if (!isDouble) counted = press;
  };
  const onClick = (click: MouseEvent): void => {
    // Stepping through a game is meant to be quick.
    if (!isDouble || (click.target as Element).closest("#back, #forward")) return;
    // A screen reader's click may come with no press.
    isDouble = false;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("keydown", onPress, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
