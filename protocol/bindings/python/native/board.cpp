#include <fmt/format.h>

#include "protocol/bindings/python/native/module.hpp"
#include "protocol/explain/board_svg.hpp"
#include "protocol/notation/diagram.hpp"
#include "protocol/notation/foreign_position.hpp"

namespace merel::python {
namespace {

// As in python-chess, a colour is a bool, and White is true.
Side side_of(bool white) { return white ? Side::white : Side::black; }

std::optional<std::string_view> name_of(Point point) {
    return point == Point::none ? std::nullopt : std::optional{to_text(point)};
}

std::vector<std::string_view> names_of(Bitboard points) {
    std::vector<std::string_view> names;
    for (const Point point : Points{points}) names.push_back(to_text(point));
    return names;
}

// The lines of three that lie within these points.
nb::list lines_within(Bitboard points, const Rules& rules) {
    nb::list lines;
    for (const Bitboard line : lines_of(rules.variant)) {
        if ((line & points) == line) lines.append(names_of(line));
    }
    return lines;
}

Move move_of(std::string_view text) {
    const auto words = split_words(text);
    Words rest{words};
    const std::string turn = rest.empty() ? "" : take_turn_text(rest);
    return or_refuse(parse_move(rest.empty() ? turn : join_words(words)));
}

void bind_move(nb::module_& module) {
    const auto text = [](Move move) { return to_text(move); };
    nb::class_<Move>(module, "Move", "A whole turn: d6, d6xb4, d6-d5 or d6-d5xb4.", nb::is_final())
        .def(
            "__init__", [](Move* move, std::string_view uci) { new (move) Move{move_of(uci)}; }, "uci"_a)
        .def_static("from_uci", move_of, "uci"_a)
        .def_prop_ro(
            "from_point", [](Move move) { return name_of(move.from); }, "None for a stone from the hand.")
        .def_prop_ro("to_point", [](Move move) { return to_text(move.to); })
        .def_prop_ro(
            "capture", [](Move move) { return name_of(move.captured); }, "The point of the stone taken, or None.")
        .def_prop_ro(
            "second_capture", [](Move move) { return name_of(move.second_captured); },
            "That of a double mill's second.")
        .def("uci", text)
        .def("__str__", text)
        .def(nb::self == nb::self)  // NOLINT(misc-redundant-expression)
        .def(
            "__lt__", [](Move a, Move b) { return to_text(a) < to_text(b); }, nb::is_operator())
        .def(
            "__le__", [](Move a, Move b) { return a == b || to_text(a) < to_text(b); }, nb::is_operator())
        .def("__hash__",
             [](Move move) {
                 return (index_of(move.from) * 32 + index_of(move.to)) * (Key{1} << point_count) + move.victims();
             })
        .def("__reduce__", [](Move move) { return nb::make_tuple(nb::type<Move>(), nb::make_tuple(to_text(move))); })
        .def("__repr__", [](Move move) { return fmt::format("Move('{}')", to_text(move)); });
}

Move last_move(const Game& game) {
    if (game.moves().empty()) throw nb::index_error("no turn has been played");
    return game.moves().back();
}

Move pop_move(Game& game) {
    const Move last = last_move(game);
    game.undo();
    return last;
}

std::optional<bool> owner_of(const Game& game, std::string_view name) {
    const std::optional<Point> point = parse_point(name);
    if (!point) refuse(quote(name) + " is not a point; write it like d6");
    if ((game.position().empty() & bit(*point)) != 0) return std::nullopt;
    return (game.position().stones(Side::white) & bit(*point)) != 0;
}

std::string svg_of(const Game& game, const std::vector<Move>& marked, nb::handle size) {
    return to_svg({.scene = {game.position(), game.moves().empty() ? Move{} : game.moves().back(), marked},
                   .variant = game.rules().variant,
                   .width = static_cast<int>(integer_of(size, "size", 1, 1'000'000)),
                   .title = to_text(game.current())});
}

nb::object outcome_of(const Game& game) {
    const auto outcome = game.first_outcome();
    if (!outcome) return nb::none();
    const auto winner = outcome->winner ? std::optional{outcome->winner == Side::white} : std::nullopt;
    return nb::make_tuple(to_text(outcome->ending), winner, result_text(outcome));
}

void bind_game(nb::module_& module) {
    nb::class_<Game>(module, "Game", "The part of merel.Board that is in C++.")
        .def(nb::init<const Game&>())
        .def("__init__",
             [](Game* game, std::string_view fen, const Rules& rules) {
                 new (game) Game{rules, or_refuse(setup_of(fen, rules.variant))};
             })
        .def_prop_ro("rules", [](const Game& game) { return game.rules(); })
        .def_prop_ro(
            "turn", [](const Game& game) { return game.position().side() == Side::white; }, "WHITE or BLACK.")
        .def_prop_ro("halfmove_clock", &Game::clock, "The plies since a mill.")
        .def_prop_ro(
            "move_stack", [](const Game& game) { return game.moves(); }, "A new list of the turns played.")
        .def_prop_ro(
            "legal_moves",
            [](const Game& game) {
                const MoveList moves = game.passed_draw() ? MoveList{} : game.legal_moves();
                return std::vector<Move>(moves.begin(), moves.end());
            },
            "A new list of the turns that may be played; empty when the game is over.")
        .def_prop_ro(
            "barred_move",
            [](const Game& game) {
                const Move ban = game.position().our_ban();
                return ban.is_none() ? std::nullopt : std::optional{ban};
            },
            "The slide that Morabaraba's ban keeps from the player to move, or None.")
        .def("_fen", [](const Game& game) { return to_text(game.current()); })
        .def(
            "stones", [](const Game& game, bool color) { return names_of(game.position().stones(side_of(color))); },
            "color"_a, "The points of that player's stones.")
        .def(
            "hand", [](const Game& game, bool color) { return game.position().hand(side_of(color)); }, "color"_a,
            "How many stones that player has yet to place.")
        .def(
            "mills",
            [](const Game& game, bool color) {
                return lines_within(game.position().stones(side_of(color)), game.rules());
            },
            "color"_a, "That player's mills, as three points each.")
        .def("color_at", owner_of, "point"_a, "The colour of the stone on that point, or None. BLACK is false too.")
        .def("pop", pop_move, "Takes back the last turn and returns it.")
        .def("peek", last_move, "The last turn. Raises IndexError if there is none.")
        .def("_played", [](const Game& game) { return game.moves().size(); })
        .def("_svg", svg_of)
        .def("__str__", [](const Game& game) { return to_diagram(game.position(), game.rules().variant); })
        .def("_root_fen", [](const Game& game) { return to_text(game.start()); })
        .def("_assign", [](Game& game, const Game& other) { game = other; })
        .def("_outcome", outcome_of)
        .def("_play", [](Game& game, Move move) {
            // After a draw by repetition or the limit there are still turns, so that a record replays.
            if (has_lost(game.position(), game.rules()) || game.rules().is_drawn_full(game.position()))
                require_unfinished(game);
            require_legal(game, move);
            game.play(move);
        });
}

}  // namespace

Result<Setup> setup_of(std::string_view text, Variant variant) {
    if (text == "startpos") return Setup{start_of(variant)};
    return parse_any_position(text, variant);
}

void require_legal(const Game& game, Move move) {
    if (const auto fault = check_move(game.position(), game.rules(), move)) {
        refuse(fmt::format("{} is illegal: {}", quote(to_text(move)), fault->message));
    }
}

void require_unfinished(const Game& game) {
    if (const auto outcome = game.outcome()) {
        refuse(fmt::format("the game is over: {} {}", result_text(outcome), to_text(outcome->ending)));
    }
}

void bind_board(nb::module_& module) {
    bind_move(module);
    bind_game(module);
    module.attr("STARTING_FEN") = to_text(Setup{start_of(Variant::nine)});
    module.attr("POINTS") = nb::tuple(nb::cast(names_of(all_points)));
}

}  // namespace merel::python
