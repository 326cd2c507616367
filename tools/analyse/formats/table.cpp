#include <fmt/format.h>

#include <algorithm>

#include "protocol/notation/notation.hpp"
#include "protocol/record/tags.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

constexpr std::string_view position_columns = "{:>6}  {:<35}  {:<8}  {:<11}  {:>5}  {}\n";
constexpr std::string_view turn_columns = "{:<6} {:<10}  {:<11}  {:<8}  {:<11}  {:>5}  {}\n";

std::string short_line(const Line& line) {
    constexpr std::size_t shown = 5;
    return to_text(std::span{line.pv}.first(std::min(shown, line.pv.size())));
}

std::string depth_text(const Finding& finding) { return finding.is_exact() ? "exact" : std::to_string(finding.depth); }

std::string position_row(const Review& review) {
    const Finding& finding = review.findings.front();
    if (finding.outcome) {
        return fmt::format(position_columns, review.entry.line, to_text(finding.setup), "none",
                           result_text(finding.outcome), "", ending_text(*finding.outcome));
    }
    return fmt::format(position_columns, review.entry.line, to_text(finding.setup), to_text(finding.best.pv.front()),
                       score_text(finding.best, finding.mover()), depth_text(finding), short_line(finding.best));
}

std::string game_rows(const Review& review) {
    const Record& record = review.record();
    std::string text =
        fmt::format("{} - {}  {}  ({}:{})\n", player_name(record, Side::white), player_name(record, Side::black),
                    final_result(record), review.file, review.entry.line);
    if (record.game.start() != Setup{}) text += "From " + to_text(record.game.start()) + "\n";
    text +=
        fmt::format(turn_columns, "Move", "Played", "For White", "Cost", "With best", "Depth", "Best turn and line");
    const auto lost = losing_turn(review);
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        text +=
            fmt::format(turn_columns, move_label(record.game, index),
                        to_text(record.game.moves()[index]).append(mark_of(judge(turn))),
                        score_after(*turn.played, turn.mover()), cost_text(turn), score_after(turn.best, turn.mover()),
                        depth_text(turn), short_line(turn.best) + (index == lost ? "  <- lost here" : ""));
    }
    if (const auto outcome = record.game.outcome()) text += ending_text(*outcome) + ".\n";
    for (const Side side : {Side::white, Side::black}) {
        text += fmt::format("{}: {}, {}, {}.\n", to_text(side),
                            counted(count_judged(review, side, Judgement::inaccuracy), "inaccuracy", "inaccuracies"),
                            counted(count_judged(review, side, Judgement::mistake), "mistake"),
                            counted(count_judged(review, side, Judgement::blunder), "blunder"));
    }
    if (lost) text += loss_text(review) + "\n";
    return text + basis_text(review) + "\n\n";
}

}  // namespace

std::string table_position_heading() {
    return fmt::format(position_columns, "Line", "Position", "Best", "For White", "Depth", "Best line");
}

std::string to_table(const Review& review) { return review.is_game() ? game_rows(review) : position_row(review); }

}  // namespace merel::analyse
