// One position as an SVG file: the board, and a caption under it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/notation/notation.hpp"
#include "tools/analyse/formats/drawing.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/cli/manual.hpp"

namespace merel::analyse {
namespace {

constexpr int caption_letters = 60;
constexpr int caption_row_height = 24;

// What follows the advice.
std::vector<std::string> caption_rows(const Finding& finding, const Colours& colours) {
    std::vector<std::string> rows;
    const auto add = [&](const std::string& paragraph) {
        for (std::string& row : wrap(paragraph, caption_letters)) rows.push_back(std::move(row));
    };
    for (const Line& line : finding.lines) {
        const std::span<const Move> start = std::span{line.pv}.first(std::min<std::size_t>(line.pv.size(), 4));
        add(fmt::format("{}: {} ({})", &line - finding.lines.data() + 1, to_text(start),
                        score_text(line, finding.mover(), colours)));
    }
    if (is_explained(finding, false)) {
        add(fmt::format("Played: {}{} {}", to_text(finding.played->pv.front()), mark_of(judge(finding)),
                        reason_text(finding, colours)));
        const auto& [punishment, missed] = *finding.explanation;
        if (!punishment.moves.empty()) add("Reply: " + to_text(punishment.moves));
        if (!missed.moves.empty()) add("Missed: " + to_text(missed.moves));
    }
    return rows;
}

}  // namespace

std::string to_svg(const Review& review) {
    const Finding& finding = review.findings.front();
    const Record& record = review.record();
    const Colours colours = review.colours();
    const auto& moves = record.game.moves();
    const Scene scene{finding.setup.position, moves.empty() ? Move{} : moves.back(),
                      finding.outcome ? Move{} : finding.best.pv.front()};
    const bool named = !known_tag(record, "White").empty() || !known_tag(record, "Black").empty();
    const std::string title =
        named ? player_name(record, Side::white) + " – " + player_name(record, Side::black) : to_text(finding.setup);

    const std::string mover = finding.outcome ? "" : fmt::format("{} to move. ", colours.of(finding.mover()));
    int baseline = board_size + 30;
    std::string caption = fmt::format(R"(<text x="{}" y="{}" font-size="18" text-anchor="middle">{}{}.</text>)",
                                      board_size / 2, baseline, mover, advice_text(finding, colours));
    for (const std::string& row : caption_rows(finding, colours)) {
        baseline += caption_row_height;
        caption += fmt::format(R"(<text x="24" y="{}" font-size="16">{}</text>)", baseline, row);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img">
<title>{2}</title><desc>{3}</desc>
<rect width="{0}" height="{1}" rx="18" fill="#2b2620"/>
{4}{5}{6}
<g fill="#f6efe2" font-family="system-ui,sans-serif">{7}</g>
</svg>
)",
        board_size, baseline + 18, escape_markup(title), describe_position(scene.position, colours), draw_board(),
        fmt::join(draw_scene(scene, record.game.rules().variant, colours), ""), draw_ranked_turns(finding.lines),
        caption);
}

}  // namespace merel::analyse
