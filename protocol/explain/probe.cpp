#include "protocol/explain/probe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/explain/rows.hpp"
#include "protocol/explain/wording.hpp"

namespace merel {
namespace {

std::string_view result_word(const ExactValue& value) { return value.result ? name_of(*value.result) : ""; }

void add_played_details(RowWriter& row, const ExactValue& played) {
    row.add_number("played_plies_to_mill", played.plies_to_mill);
    row.add_number("played_plies_to_end", played.plies_to_end);
    row.add_bool("played_exact", played.result.has_value());
}

void add_move_value(RowWriter& row, const MoveValue& turn) {
    row.add_word("move", turn.move.is_none() ? "" : to_text(turn.move));
    add_exact_value(row, turn.value, !row.is_json());
    row.add_number("replies", turn.replies);
    row.add_number("losing_replies", turn.losing_replies);
}

void add_move_details(RowWriter& row, const MoveValue& turn, const Game& game, const Explorer* games) {
    const auto if_counted = [&](int count) { return turn.losing_replies ? std::optional{count} : std::nullopt; };
    row.add_number("natural_replies", if_counted(turn.natural_replies));
    row.add_number("losing_natural_replies", if_counted(turn.losing_natural_replies));
    if (games == nullptr) return;
    const TurnScore score = turn.move.is_none() ? TurnScore{} : games->score(game, turn.move);
    row.add_number("games", score.games);
    row.add_number("wins", score.wins);
    row.add_number("draws", score.draws);
    row.add_number("losses", score.losses);
}

// Scripts count on the order of CSV's columns, so a new one goes at the end. `turn` is what a row of CSV is about.
void add_answer(RowWriter row, const ProbeLayout& layout, const ProbeAnswer& answer, const MoveValue& turn = {}) {
    const bool is_answered = answer.error.empty();
    if (!layout.is_sample) add_origin(row, answer.origin);
    row.add_if(is_answered, [&] {
        row.add_word("position", to_text(answer.game.current()));
        add_exact_value(row, answer.probe.value);
    });
    if (!layout.is_sample) {
        row.add_if(!answer.played.is_none(), [&] {
            row.add_number("ply", answer.game.moves().size() + 1);
            row.add_word("played", to_text(answer.played));
            row.add_word("played_result", result_word(answer.probe.played));
            if (row.is_json()) add_played_details(row, answer.probe.played);
        });
        row.add_if(!is_answered, [&] { row.add_text("error", answer.error); });
    }
    row.add_if(is_answered, [&] {
        row.add_rules(answer.game.rules());
        if (layout.with_moves && !row.is_json()) add_move_value(row, turn);
        row.add_game(answer.game.rules());
        if (layout.with_moves && row.is_json()) {
            row.add_objects("moves", answer.probe.moves, [&](RowWriter& object, const MoveValue& listed) {
                add_move_value(object, listed);
                add_move_details(object, listed, answer.game, layout.games);
            });
        }
        const Rules rules = answer.played.is_none() ? answer.game.rules_from_here() : answer.game.rules();
        if (row.is_json()) return row.add_house_rules(rules);
        row.add_bool("exact", answer.probe.value.result.has_value());
        const auto add_played = [&] { add_played_details(row, answer.probe.played); };
        if (!layout.is_sample) row.add_if(!answer.played.is_none(), add_played);
        const auto add_turn = [&] {
            row.add_bool("move_exact", turn.value.result.has_value());
            add_move_details(row, turn, answer.game, layout.games);
        };
        if (layout.with_moves) row.add_if(!turn.move.is_none(), add_turn);
        row.add_house_rules(rules);
    });
    row.end();
}

// " in 5 plies", or as much as is known.
std::string plies_text(const ExactValue& value) {
    const auto plies = [](int count) { return counted(count, "ply", "plies"); };
    if (value.plies_to_end) return (value.may_take_longer ? " in at least " : " in ") + plies(*value.plies_to_end);
    return value.plies_to_mill ? ", " + plies(*value.plies_to_mill) + " to a mill or the end" : "";
}

std::string replies_text(const MoveValue& turn) {
    if (!turn.losing_replies || !turn.replies) return "";
    if (turn.replies == 0) return " at once";
    const auto share = [](int losing, int replies, std::string_view kind) {
        return fmt::format("{} of {} {}{} {}", losing, replies, kind, replies == 1 ? "reply" : "replies",
                           losing == 1 || replies == 1 ? "loses" : "lose");
    };
    const std::string all = share(*turn.losing_replies, *turn.replies, "");
    if (turn.natural_replies == turn.replies || turn.losing_replies == 0) return ", " + all;
    if (turn.losing_natural_replies == 0) return ", no trap: " + all + ", but by leaving a mill open";
    return fmt::format(", {} ({} of all {})", share(turn.losing_natural_replies, turn.natural_replies, "natural "),
                       *turn.losing_replies, *turn.replies);
}

// "12 games, 58% (+5 =4 -3)"
std::string games_text(const TurnScore& score) {
    const std::uint32_t finished = score.wins + score.draws + score.losses;
    if (finished == 0) return counted(score.games, "game");
    return fmt::format("{}, {:.0f}% (+{} ={} -{})", counted(score.games, "game"),
                       (100.0 * score.wins + 50.0 * score.draws) / finished, score.wins, score.draws, score.losses);
}

std::string position_value_text(const ExactValue& value, Side mover, const Colours& colours) {
    if (!value.result) return "not in the tables";
    if (*value.result == Verdict::draw) return "draw";
    const std::string winner{colours.of(*value.result == Verdict::win ? mover : other(mover))};
    return value.plies_to_end == 0 ? winner + " has won" : winner + " wins" + plies_text(value);
}

std::string_view result_verb(const ExactValue& value) {
    if (!value.result) return "is not in the tables";
    return *value.result == Verdict::win ? "wins" : *value.result == Verdict::loss ? "loses" : "draws";
}

// A line for each turn and its mirror images. Repetitions can give those another value, and so a line of their own.
std::string turns_in_words(const ProbeAnswer& answer, const Explorer* games) {
    struct Folded {
        TurnClass turn_class;
        std::string value;
        std::string score;
        std::string turns;
    };
    std::vector<Folded> lines;
    std::size_t turns_width = 8;
    std::size_t score_width = 0;
    for (const MoveValue& turn : answer.probe.moves) {
        Folded own{class_of_turn(answer.game.position(), turn.move),
                   fmt::format("{}{}{}", result_verb(turn.value), plies_text(turn.value), replies_text(turn)),
                   games != nullptr ? games_text(games->score(answer.game, turn.move)) + "  " : ""};
        const auto twin = std::ranges::find_if(
            lines, [&](const Folded& line) { return line.turn_class == own.turn_class && line.value == own.value; });
        Folded& line = twin != lines.end() ? *twin : lines.emplace_back(std::move(own));
        line.turns += (line.turns.empty() ? "" : " ") + to_text(turn.move);
        turns_width = std::max(turns_width, line.turns.size());
        score_width = std::max(score_width, line.score.size());
    }
    std::string text;
    for (const Folded& line : lines) {
        text += fmt::format("  {:<{}}  {}{}{}\n", line.turns, turns_width, line.score,
                            std::string(score_width - line.score.size(), ' '), line.value);
    }
    return text;
}

std::string answer_in_words(const ProbeAnswer& answer, const Explorer* games) {
    const Game& game = answer.game;
    const std::size_t turns = game.moves().size();
    std::string text = position_value_text(answer.probe.value, game.position().side(), answer.colours);
    if (!answer.played.is_none()) {
        text = fmt::format("{:<42}  {} {} {}", text, move_label(game, turns), to_text(answer.played),
                           result_verb(answer.probe.played));
    }
    text = fmt::format("{:<35}  {}\n{}", to_text(game.current()), text, turns_in_words(answer, games));
    const bool opens_game = !answer.played.is_none() && turns == 0;
    return opens_game ? fmt::format("Game at {}:{}\n{}", answer.origin.file, answer.origin.line, text) : text;
}

}  // namespace

void add_exact_value(RowWriter& row, const ExactValue& value, bool is_second) {
    row.add_word(is_second ? "move_result" : "result", result_word(value));
    row.add_number(is_second ? "move_plies_to_mill" : "plies_to_mill", value.plies_to_mill);
    row.add_number(is_second ? "move_plies_to_end" : "plies_to_end", value.plies_to_end);
    if (row.is_json()) row.add_bool("exact", value.result.has_value());
}

std::string probe_heading(const ProbeLayout& layout) {
    std::string text;
    const Game game;
    const ProbeAnswer blank{.game = game};
    if (layout.format == RowFormat::csv) add_answer({text, RowFormat::csv, true}, layout, blank);
    return text;
}

std::string to_text(const ProbeAnswer& answer, const ProbeLayout& layout) {
    std::string text;
    if (layout.format == RowFormat::table) {
        if (answer.error.empty()) text = answer_in_words(answer, layout.games) + (layout.with_moves ? "\n" : "");
    } else if (layout.format == RowFormat::jsonl || answer.probe.moves.empty()) {
        add_answer({text, layout.format}, layout, answer);
    } else {
        for (const MoveValue& turn : answer.probe.moves) add_answer({text, layout.format}, layout, answer, turn);
    }
    return text;
}

}  // namespace merel
