// The events of platform/event.h, as the page's sources make them.

/** These numbers are EventKind's. */
export const Kind = {
  keyDown: 1,
  keyUp: 2,
  textEdited: 5,
  pointerDown: 6,
  pointerMove: 7,
  pointerUp: 8,
  wheel: 9,
  padPlugged: 10,
  padUnplugged: 11,
  padDown: 12,
  padUp: 13,
  padAxis: 14,
  focusLost: 15,
  fullscreenLeft: 16,
};

/**
 * `numbers` are the members of the event's part in C, in their order: a KeyEvent, a PointerEvent,
 * a PadEvent, the caret and anchor of a text, or the rows of a wheel.
 * @typedef {{kind: number, numbers?: number[], text?: string}} GameEvent
 * @typedef {(event: GameEvent) => void} Send
 */
