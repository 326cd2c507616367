import { BoardView } from "./board-view.js";
import { Computer } from "./computer.js";
import { closeDialogsOnBackdrop, connectNewGame, connectRematch, connectRules } from "./dialogs.js";
import { byId } from "./dom.js";
import { ignoreDoublePresses } from "./double-press.js";
import { Game } from "./game.js";
import { connectKeyboard } from "./keyboard.js";
import { showPanels, showStatus } from "./panels.js";
import { startingStatus, statusOf, stoppedStatus } from "./phrases.js";
import { loadGame, saveGame, watchSavedGame } from "./saved-game.js";
import { sceneOf } from "./scene.js";
import { showVariant } from "./variant-view.js";

const view = new BoardView();
/** From when the engine has started. */
let shown: Game | undefined;
const computer = new Computer(() => showStatus(shown ? statusOf(shown) : startingStatus(computer.awaited)));

function showAndSave(game: Game): void {
  shown = game;
  const isSaved = saveGame(game.saved);
  byId("unsaved").hidden = isSaved;
  // The browser then asks before it reloads or leaves the page.
  window.onbeforeunload = !isSaved && game.underWay ? (event) => event.preventDefault() : null;
  showVariant(game.record.rules);
  view.show(sceneOf(game));
  showPanels(game);
  showStatus(statusOf(game));
}

function play(): void {
  const game = new Game(loadGame(), computer, showAndSave);
  watchSavedGame((saved) => game.follow(saved));
  view.onChoose = (point) => game.choose(point);
  connectKeyboard({
    focus: (point) => view.focus(point),
    step: (direction) => view.step(direction),
    escape: () => game.putBack(),
    refuse: () => game.remark("Type one point, such as d6, and then Enter."),
  });
  byId("flying").onclick = () => game.toggleFlying();
  byId("undo").onclick = () => game.undo();
  byId("hint").onclick = () => void game.showHint();
  connectRematch(game);
  connectNewGame(game);
  for (const button of document.querySelectorAll("button")) button.disabled = false;
}

showVariant({ variant: "nine", fullBoard: "loss" });
ignoreDoublePresses();
connectRules();
closeDialogsOnBackdrop();
byId("retry").onclick = window.ononline = () => computer.awaited?.retry();
computer
  .start()
  .then(play)
  .catch((error: Error) => showStatus(stoppedStatus(error)));
