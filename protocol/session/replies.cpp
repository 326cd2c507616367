#include "protocol/session/replies.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/notation/diagram.hpp"
#include "protocol/notation/ending.hpp"
#include "protocol/notation/foreign_position.hpp"

namespace merel {

std::string moves_reply(const GameState& state, bool split_captures) {
    MoveList moves;
    if (state.pending.is_none()) {
        moves = state.game.legal_moves();
    } else if (!state.game.outcome()) {
        for (const Point victim : Points{victims_after(state.game.position(), state.pending, state.game.rules())}) {
            moves.push_back({.to = victim});
        }
    }
    std::string reply = "moves";
    Move last;
    for (const Move move : sorted_by_text(moves)) {
        const Move shown = split_captures ? move.step() : move;
        if (shown != std::exchange(last, shown))
            reply.append(state.pending.is_none() ? " " : " x").append(to_text(shown));
    }
    return reply + '\n';
}

std::string status_reply(const Game& game) {
    const auto outcome = game.outcome();
    if (!outcome) return "status *\n";
    return fmt::format("status {} {}\n", result_text(outcome), to_text(outcome->ending));
}

std::string fen_reply(const GameState& state) {
    const Setup& setup = state.game.current();
    // Half a turn has no native string.
    return fmt::format("fen {}\n", state.pending.is_none() ? to_text(setup)
                                                           : to_sanmill_fen(setup, state.pending, state.game.rules()));
}

std::string diagram_reply(const GameState& state) {
    const Position& before = state.game.position();
    const bool capture_pending = !state.pending.is_none();
    const Position shown = capture_pending ? before.after(state.pending) : before;
    std::string reply = to_diagram(shown, state.game.rules().variant) + '\n';
    for (const Side side : {Side::white, Side::black}) {
        reply += fmt::format("{}: {} on the board, {} in hand\n", to_text(side), count(shown.stones(side)),
                             shown.hand(side));
    }
    if (const auto outcome = state.game.outcome()) {
        reply += fmt::format("The game is over. {}\n", describe(*outcome, state.game.rules(), before));
    } else {
        reply += fmt::format("{} to {}\n", to_text(before.side()), capture_pending ? "take a stone" : "move");
        const Move ban = before.our_ban();
        if (!ban.is_none() && !capture_pending) reply += fmt::format("{} is barred: {}\n", to_text(ban), ban_text(ban));
    }
    return reply + fen_reply(state);
}

std::string help_reply(Variant variant) {
    constexpr std::string_view text = R"(The game is {}; the option UCI_Variant chooses among {}.
A turn is written d6, d6xb4, d6-d5 or d6-d5xb4.
  position startpos [moves <turn> ...]        set up a game
  position fen <position> [moves <turn> ...]  the start is {}
  position record <JSON string>               a game as PGN, or in any form that merel analyse reads
  go                                          think for a second, or within any of these limits:
      depth N, nodes N, movetime MS, mate N, wtime MS, btime MS, winc MS, binc MS, movestogo N,
      searchmoves <turn> ..., ponder, infinite
  go perft N                                  count the sequences of N turns
  stop                                        end the search and answer
  ponderhit                                   the expected turn was played: start the clock
  setoption name <Name> value <v>             or setoption <name> <v>
  uci                                         list the options; a first ugi or gbgp chooses that dialect
  isready                                     ask for a sign of life
  ucinewgame                                  forget the game and earlier searches
  move <turn>                                 play one turn
  state                                       show the game as JSON, for a front-end
  moves                                       list the legal turns
  status                                      show the result, or * while play goes on
  fen                                         show the position as text
  d                                           draw the board
  eval                                        show the evaluation
  pgn                                         show the game as PGN, in a JSON string
  probe [value|moves]                         look the position up in the solved tables, or every turn too
  hint [limits]                               suggest a turn, and say why
  review [last] [limits]                      judge each turn of the game, or the last
  puzzle [difficulty D] [goal G] [seed N]     pose an ending: easy, medium or hard, to win or draw
  undo                                        take back one turn
  help                                        show this list
  quit                                        leave
)";
    return fmt::format(text, title_of(variant), fmt::join(variant_names, ", "), to_text(Setup{start_of(variant)}));
}

std::string query_reply(Words words, const Game& game, bool refused) {
    const std::string subject = to_lower(text_of(words));
    const auto outcome = game.outcome();
    if (subject == "p1turn") return fmt::format("response {}\n", game.position().side() == Side::white);
    if (subject == "gameover") return fmt::format("response {}\n", refused || outcome);
    if (subject != "result") {
        return error_line("query takes p1turn, gameover or result, not " + quote(subject)) + "response none\n";
    }
    if (refused || !outcome) return "response none\n";
    if (!outcome->winner) return "response draw\n";
    return *outcome->winner == Side::white ? "response p1win\n" : "response p2win\n";
}

std::string error_line(std::string_view message) { return fmt::format("info string error: {}\n", message); }

std::string without_bestmove(std::string lines) {
    for (auto at = lines.find("bestmove"); at != std::string::npos; at = lines.find("bestmove", at)) {
        lines.insert(at + std::string_view{"best"}.size(), "-");
    }
    return lines;
}

}  // namespace merel
