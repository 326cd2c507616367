// One position as an SVG file: the board, and a caption under it.
#include <fmt/format.h>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/board_svg.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/cli/manual.hpp"

namespace merel::analyse {
namespace {

constexpr int caption_letters = 60;

std::vector<std::string> caption_rows(const Review& review) {
    const Finding& finding = review.findings.front();
    const Colours& colours = review.colours;
    const std::string mover = finding.outcome ? "" : fmt::format("{} to move. ", colours.of(finding.mover()));
    std::vector<std::string> rows{mover + advice_text(review) + "."};
    const auto add = [&](const std::string& paragraph) {
        for (std::string& row : wrap(paragraph, caption_letters)) rows.push_back(std::move(row));
    };
    if (review.passed_draw() && !finding.outcome) add(passed_draw_text(review));
    for (const Line& line : finding.lines) {
        add(fmt::format("{}: {} ({})", &line - finding.lines.data() + 1, to_text(first_turns(line, 4)),
                        score_text(line, finding.mover(), colours)));
    }
    if (is_explained(finding, false)) {
        add(fmt::format("Played: {}{} {}", to_text(finding.played->pv.front()), mark_of(judge(finding)),
                        reason_text(finding, colours)));
        const Demonstration& punishment = finding.explanation->punishment;
        const Demonstration& missed = finding.explanation->missed;
        if (!punishment.moves.empty()) add("Reply: " + to_text(punishment.moves));
        if (!missed.moves.empty()) add("Missed: " + to_text(missed.moves));
    }
    return rows;
}

}  // namespace

std::string to_picture(const Review& review) {
    const Finding& finding = review.findings.front();
    const Record& record = review.record;
    const std::vector<Move>& moves = record.game.moves();
    Scene scene{finding.setup.position, moves.empty() ? Move{} : moves.back()};
    if (!finding.outcome) scene.advice = {finding.best.pv.front()};
    const bool named = !known_tag(record, "White").empty() || !known_tag(record, "Black").empty();
    return to_svg({.scene = scene,
                   .variant = record.game.rules().variant,
                   .colours = review.colours,
                   .title = named ? player_name(record, Side::white) + " – " + player_name(record, Side::black)
                                  : to_text(finding.setup),
                   .ranked = finding.lines,
                   .caption = caption_rows(review)});
}

}  // namespace merel::analyse
