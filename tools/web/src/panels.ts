// All that stands around the board.
import type { Side } from "merel";

import { byId, create, setText } from "./dom.js";
import type { Game } from "./game.js";
import { describeTurn, type Status } from "./phrases.js";
import { colourNames, colourOf, opponentNames, other, playerName, sides } from "./players.js";

export function showStatus({ headline, detail, download }: Status): void {
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
  byId("retry").hidden = !download?.isStuck;
  byId("loading").hidden = !download || download.isStuck;
  byId<HTMLProgressElement>("loading progress").value = download?.fraction ?? 0;
  setText(byId("loading span"), `${Math.floor(100 * (download?.fraction ?? 0))}%`);
}

function showHand(game: Game, side: Side): void {
  const { hands, stones, phases, turn } = game.board.state();
  const outcome = game.board.outcome();
  const placed = game.millStep && !game.lifted && side === turn ? 1 : 0;
  const [inHand, onBoard] = [hands[side] - placed, stones[side].length + placed];
  const card = byId(`hand-${colourOf[side]}`);
  card.classList.toggle("active", outcome ? outcome.winner === side : turn === side);
  card.classList.toggle("thinking", game.computerToMove && turn === side);
  setText(card.querySelector("b"), playerName(game.players, side));
  const count = phases[side] === "flying" ? "flying" : inHand > 0 ? `${inHand} in hand` : `${onBoard} on board`;
  setText(card.querySelector("span"), count);
  const hand = card.querySelector(".hand");
  hand?.replaceChildren(...Array.from({ length: inHand }, () => create("i", "bead")));
  hand?.setAttribute("aria-label", `${colourNames[colourOf[side]]}: ${inHand} in hand, ${onBoard} on the board`);
}

function showTurns(game: Game): void {
  const history = game.record.history();
  const list = byId("turns");
  if (list.dataset.turns === history.join(" ")) return;
  list.dataset.turns = history.join(" ");
  const turn = game.board.turn();
  list.replaceChildren(
    ...history.map((move, at) => {
      const item = create("li", colourOf[(history.length - at) % 2 === 0 ? turn : other(turn)]);
      item.append(create("i", "bead"), move.replace("-", "–").replace("x", " × "));
      return item;
    }),
  );
  byId("record").scrollTop = list.scrollHeight;
}

export function showPanels(game: Game): void {
  const { last_move: last, turn } = game.record.state();
  for (const side of sides) showHand(game, side);
  showTurns(game);
  setText(byId("told"), last ? describeTurn(other(turn), last) : "");
  const { opponent } = game.players;
  setText(byId("opponent-name"), opponent === "friend" ? "Two players" : `Computer · ${opponentNames[opponent]}`);
  byId("flying").setAttribute("aria-checked", String(game.flying));
  // Not `disabled`, which would take the keyboard's focus away.
  byId("undo").setAttribute("aria-disabled", String(!game.canUndo));
  byId("hint").setAttribute("aria-disabled", String(!game.personToMove));
  byId("new-game-warning").hidden = !game.underWay;
  document.body.dataset.state = game.personToMove ? "playing" : game.computerToMove ? "thinking" : "over";
  byId("points").className = colourOf[turn];
}
