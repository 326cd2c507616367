// `merel/board`: the board of Merel's page. mountBoard() is all that most need; the page itself uses the parts.
export { BoardView, type Colour, type ViewOptions } from "./board-view.js";
export { connectKeyboard, type KeyActions } from "./keyboard.js";
export { mountBoard, type MountedBoard, type MountOptions } from "./mount.js";
export { points, type Direction } from "./points.js";
export { sceneOf, type Badge, type Mark, type Scene } from "./scene.js";
export { TurnInput, victimsOf } from "./turn-input.js";
