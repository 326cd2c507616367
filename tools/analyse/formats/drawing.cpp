#include "tools/analyse/formats/drawing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "protocol/notation/notation.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {
namespace {

constexpr int grid_step = 78;
constexpr int grid_margin = (board_size - 6 * grid_step) / 2;
constexpr std::string_view advice_colour = "#15803d";

struct Spot {
    int x;
    int y;
};

Spot spot_of(Point point) {
    const std::string_view name = to_text(point);
    return {grid_margin + (name[0] - 'a') * grid_step, grid_margin + ('7' - name[1]) * grid_step};
}

std::string put(std::string_view shape, Spot spot, std::string_view attributes = "") {
    return fmt::format(R"(<use href="#{}" x="{}" y="{}"{}/>)", shape, spot.x, spot.y, attributes);
}

std::string line_path(Bitboard line) {
    std::string path;
    for (const Point point : Points{line}) {
        path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', spot_of(point).x, spot_of(point).y);
    }
    return path;
}

std::string_view stone_shape(Side side) { return side == Side::white ? "white" : "black"; }

// Stones in hand wait in the middle of the board, where no line runs.
std::string draw_hands(const Position& position) {
    constexpr int spacing = 10;
    std::string svg;
    for (const Side side : {Side::white, Side::black}) {
        const int hand = position.hand(side);
        for (int stone = 0; stone < hand; ++stone) {
            svg += fmt::format(R"svg(<use href="#{}" transform="translate({} {})scale(.42)"/>)svg", stone_shape(side),
                               board_size / 2 + stone * spacing - (hand - 1) * spacing / 2,
                               board_size / 2 + (side == Side::white ? -16 : 16));
        }
    }
    return svg;
}

std::string draw_advice(Move move) {
    if (move.is_none()) return {};
    std::string svg = move.is_capture() ? put("target", spot_of(move.captured)) : "";
    const Spot to = spot_of(move.to);
    if (move.is_placement()) return svg + put("hint", to);
    const Spot from = spot_of(move.from);
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const double degrees = std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi;
    return svg +
           fmt::format(R"svg(<path class="advice" d="M14-6H{0:.0f}V-17L{1:.0f} 0L{0:.0f} 17V6H14Z" fill="{2}" )svg"
                       R"svg(stroke="#fff" stroke-opacity=".7" transform="translate({3} {4})rotate({5:.1f})"/>)svg",
                       length - 30, length - 4, advice_colour, from.x, from.y, degrees);
}

// In percent from the top. The first stones of a lead matter most, and only a proven win reaches the edge.
double height_of(const Line& line, Side mover) {
    const Score score = for_white(line, mover);
    const double lead = is_decisive(score) ? std::copysign(1.0, score) : 0.88 * std::tanh(score / 300.0);
    return 50 - 44 * lead;
}

}  // namespace

std::string draw_board() {
    std::string svg = fmt::format(
        R"svg(<defs><linearGradient id="wood" x2="1" y2="1"><stop stop-color="#ecd3a5"/><stop offset="1" stop-color="#d8b47c"/></linearGradient>
<radialGradient id="ivory" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset="1" stop-color="#ddd6c8"/></radialGradient>
<radialGradient id="ebony" cx=".36" cy=".3" r=".8"><stop stop-color="#5b616e"/><stop offset="1" stop-color="#15171c"/></radialGradient>
<g id="white"><circle cx="1" cy="3" r="27" fill="#3b2a12" opacity=".28"/><circle r="26" fill="url(#ivory)" stroke="#8d8168"/><circle r="17" fill="none" stroke="#000" stroke-opacity=".09" stroke-width="1.5"/></g>
<g id="black"><circle cx="1" cy="3" r="27" fill="#3b2a12" opacity=".28"/><circle r="26" fill="url(#ebony)" stroke="#0c0d10"/><circle r="17" fill="none" stroke="#fff" stroke-opacity=".13" stroke-width="1.5"/></g>
<circle id="arrived" r="33" fill="#2563eb" fill-opacity=".25" stroke="#2563eb" stroke-width="3"/>
<circle id="left" r="15" fill="#2563eb" fill-opacity=".4"/>
<g id="taken" stroke="#c62828" fill="none"><circle r="24" stroke-width="2.5" stroke-dasharray="6 5"/><path d="M-11-11L11 11M11-11L-11 11" stroke-width="6" stroke-linecap="round"/></g>
<circle id="hint" r="21" fill="{0}" fill-opacity=".35" stroke="{0}" stroke-width="5"/>
<g id="target" stroke="#22a852" fill="none"><circle r="31" stroke-width="4" stroke-dasharray="8 5"/><path d="M-9-9L9 9M9-9L-9 9" stroke-width="5" stroke-linecap="round"/></g></defs>
<rect width="{1}" height="{1}" rx="18" fill="url(#wood)"/>
<path fill="none" stroke="#6b4a22" stroke-width="4" stroke-linecap="round" d=")svg",
        advice_colour, board_size);
    for (const Bitboard line : mill_lines) svg += line_path(line);
    svg += R"("/><g fill="#6b4a22" font-family="system-ui,sans-serif" font-size="16" text-anchor="middle">)";
    for (const Point point : Points{all_points}) {
        svg += fmt::format(R"(<circle cx="{}" cy="{}" r="7"/>)", spot_of(point).x, spot_of(point).y);
    }
    for (int line = 0; line < 7; ++line) {
        const int along = grid_margin + line * grid_step;
        svg += fmt::format(R"(<text x="{}" y="{}">{:c}</text><text x="17" y="{}">{}</text>)", along, board_size - 12,
                           'a' + line, along + 6, 7 - line);
    }
    return svg + "</g>\n";
}

std::string draw_scene(const Scene& scene) {
    const Position& position = scene.position;
    const Move last = scene.last;
    std::string svg = draw_hands(position);
    if (!last.is_none()) {
        for (const Bitboard line : mill_lines) {
            if ((line & bit(last.to)) == 0 || (line & position.theirs()) != line) continue;
            svg += fmt::format(R"(<path d="{}" stroke="#f59e0b" stroke-width="16"/>)", line_path(line));
        }
        svg += put("arrived", spot_of(last.to));
        if (!last.is_placement()) svg += put("left", spot_of(last.from));
        if (last.is_capture()) svg += put("taken", spot_of(last.captured));
    }
    for (const Side side : {Side::white, Side::black}) {
        for (const Point point : Points{position.stones(side)}) {
            const Spot spot = spot_of(point);
            const Spot from = last.is_placement() ? Spot{board_size / 2, board_size / 2} : spot_of(last.from);
            // The page slides the stone in from there.
            const std::string origin =
                fmt::format(R"( class="moved" style="--x:{}px;--y:{}px")", from.x - spot.x, from.y - spot.y);
            svg += put(stone_shape(side), spot, point == last.to ? origin : "");
        }
    }
    return svg + draw_advice(scene.advice);
}

std::string describe_position(const Position& position) {
    std::string text;
    for (const Side side : {Side::white, Side::black}) {
        text.append(to_text(side)).append(":");
        for (const Point point : Points{position.stones(side)}) text.append(" ").append(to_text(point));
        text += fmt::format(" and {} in hand. ", position.hand(side));
    }
    return text.append(to_text(position.side())).append(" to move.");
}

std::string to_svg(const Review& review) {
    const Finding& finding = review.findings.front();
    const Record& record = review.record();
    const auto& moves = record.game.moves();
    const Scene scene{finding.setup.position, moves.empty() ? Move{} : moves.back(),
                      finding.outcome ? Move{} : finding.best.pv.front()};
    const std::string mover = finding.outcome ? "" : fmt::format("{} to move. ", to_text(finding.mover()));
    const bool named = !known_tag(record, "White").empty() || !known_tag(record, "Black").empty();
    const std::string title =
        named ? player_name(record, Side::white) + " – " + player_name(record, Side::black) : to_text(finding.setup);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img">
<title>{2}</title><desc>{3}</desc>
<rect width="{0}" height="{1}" rx="18" fill="#2b2620"/>
{4}{5}
<text x="{6}" y="{7}" fill="#f6efe2" font-family="system-ui,sans-serif" font-size="18" text-anchor="middle">{8}</text>
</svg>
)",
        board_size, board_size + 48, escape_markup(title), describe_position(scene.position), draw_board(),
        draw_scene(scene), board_size / 2, board_size + 30, mover + advice_text(finding) + ".");
}

std::string draw_graph(const Review& review) {
    const auto& turns = review.findings;
    const auto lost = losing_turn(review);
    std::string curve = fmt::format("0,{:.1f}", height_of(turns.front().best, turns.front().mover()));
    std::string marks;
    for (std::size_t index = 0; index < turns.size(); ++index) {
        const Finding& turn = turns[index];
        const double x = 100.0 * static_cast<double>(index + 1) / static_cast<double>(turns.size());
        const double y = height_of(*turn.played, turn.mover());
        curve += fmt::format(" {:.3f},{:.1f}", x, y);
        if (judge(turn) == Judgement::sound && index != lost) continue;
        marks += fmt::format(R"(<a class="dot {}{}" href="#{}" style="left:{:.3f}%;top:{:.1f}%" title="{}{}"></a>)",
                             name_of(judge(turn)), index == lost ? " lost" : "", index + 1, x, y,
                             turn_text(review, index), mark_of(judge(turn)));
    }
    return fmt::format(R"(<section id="graph" aria-label="The score after each turn">
<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><polygon points="0,100 {0} 100,100"/>
<path d="M0 50H100"/><polyline points="{0}"/></svg>
<span class="top">↑ good for White</span><span class="bottom">↓ good for Black</span><div id="cursor"></div>{1}</section>
)",
                       curve, marks);
}

}  // namespace merel::analyse
