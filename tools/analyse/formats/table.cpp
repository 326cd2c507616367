#include <fmt/format.h>

#include <utility>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/cli/manual.hpp"

namespace merel::analyse {
namespace {

constexpr std::string_view position_columns = "{:>6}  {:<35}  {:<8}  {:<11}  {:>5}  {}\n";
constexpr std::string_view turn_columns = "{:<6} {:<10}  {:<11}  {:<8}  {:<11}  {:>5}  {}\n";
constexpr int explanation_width = 80;

std::string short_line(const Line& line) { return to_text(first_turns(line, 5)) + distance_text(line, "; "); }

std::string depth_text(const Finding& finding) { return finding.is_exact() ? "exact" : std::to_string(finding.depth); }

std::string position_rows(const Review& review) {
    const Finding& finding = review.findings.front();
    const Colours colours = review.colours;
    if (finding.outcome) {
        return fmt::format(position_columns, review.origin.line, to_text(finding.setup), "none",
                           result_text(finding.outcome), "", advice_text(review));
    }
    std::string text =
        fmt::format(position_columns, review.origin.line, to_text(finding.setup), to_text(finding.best.pv.front()),
                    score_text(finding.best, finding.mover(), colours), depth_text(finding), short_line(finding.best));
    for (std::size_t rank = 1; rank < finding.lines.size(); ++rank) {
        const Line& line = finding.lines[rank];
        text += fmt::format(position_columns, "", "", to_text(line.pv.front()),
                            score_text(line, finding.mover(), colours), "", short_line(line));
    }
    return review.passed_draw() ? fmt::format("{}{:8}{}\n", text, "", passed_draw_text(review)) : text;
}

std::string turn_rows(const Review& review, std::size_t index) {
    const bool lost_here = index == review.losing_turn;
    const Finding& turn = review.findings[index];
    const Game& game = review.record.game;
    const Colours colours = review.colours;
    const auto score = [&](const Line& line) { return score_after(line, turn.mover(), colours); };
    std::string text =
        fmt::format(turn_columns, move_label(game, index), to_text(game.moves()[index]).append(mark_of(judge(turn))),
                    score(*turn.played), cost_text(turn), score(turn.best), depth_text(turn),
                    short_line(turn.best) + (lost_here ? "  <- lost here" : ""));
    for (std::size_t rank = 1; rank < turn.lines.size(); ++rank) {
        text += fmt::format(turn_columns, "", "", "", "", score(turn.lines[rank]), "", short_line(turn.lines[rank]));
    }
    const auto add = [&](std::string_view label, const std::string& words) {
        if (words.empty()) return;
        for (const std::string& row : wrap(words, explanation_width)) {
            text += fmt::format("{:7}{:12}{}\n", "", std::exchange(label, ""), row);
        }
    };
    if (turn.merit && turn.merit->next_best) add("Only turn:", hint_reason(*turn.merit, colours));
    if (!is_explained(turn, lost_here)) return text;
    add("Why:", reason_text(turn, colours));
    add("Reply:", to_variation(game, index + 1, turn.explanation->punishment.moves));
    add("Missed:", to_variation(game, index, turn.explanation->missed.moves));
    return text;
}

std::string game_rows(const Review& review) {
    const Record& record = review.record;
    const Colours colours = review.colours;
    const auto player = [&](Side side) {
        return player_name(record, side) + (colours == Colours{} ? "" : fmt::format(" as {}", colours.of(side)));
    };
    std::string text = fmt::format("{} - {}  {}  ({}:{})\n", player(Side::white), player(Side::black), review.result(),
                                   review.origin.file, review.origin.line);
    if (const std::string_view game = unusual_game(review); !game.empty()) text.append(game).append("\n");
    if (!record.game.has_usual_start()) text += "From " + to_text(record.game.start()) + "\n";
    text += fmt::format(turn_columns, "Move", "Played", fmt::format("For {}", colours.first), "Cost", "With best",
                        "Depth", "Best turn and line");
    for (std::size_t index = 0; index < review.findings.size(); ++index) text += turn_rows(review, index);
    if (const std::string ending = ending_text(review); !ending.empty()) text += ending + "\n";
    for (const Side side : {Side::white, Side::black}) text += fault_totals(review, side) + "\n";
    if (const std::string loss = loss_text(review); !loss.empty()) text += loss + "\n";
    return text + basis_text(review) + "\n\n";
}

}  // namespace

std::string to_table(const Review& review, Preceding preceding) {
    if (review.is_game) return (preceding == Preceding::position ? "\n" : "") + game_rows(review);
    if (preceding == Preceding::position) return position_rows(review);
    return fmt::format(position_columns, "Line", "Position", "Best", fmt::format("For {}", review.colours.first),
                       "Depth", "Best line") +
           position_rows(review);
}

}  // namespace merel::analyse
