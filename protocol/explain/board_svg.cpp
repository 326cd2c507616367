#include "protocol/explain/board_svg.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"

namespace merel {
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

// Stones in hand wait in the middle of the board, where no line runs.
std::string draw_hand(const Position& position, Side side, const Colours& colours) {
    constexpr int spacing = 10;
    const int hand = position.hand(side);
    std::string svg = "<g>";
    for (int stone = 0; stone < hand; ++stone) {
        svg += fmt::format(R"svg(<use href="#{}" transform="translate({} {})scale(.42)"/>)svg",
                           to_lower(colours.of(side)), board_size / 2 + stone * spacing - (hand - 1) * spacing / 2,
                           board_size / 2 + (side == Side::white ? -16 : 16));
    }
    return svg + "</g>";
}

std::string draw_advice(Move move) {
    std::string svg;
    for (const Point victim : Points{move.victims()}) svg += put("target", spot_of(victim));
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

// A disc in the colour of a result, with a sign for those who cannot tell colours. An estimate's is hollow.
std::string draw_mark(Spot spot, const Line& line, std::string sign = {}) {
    const Verdict verdict = likely_verdict(line);
    const bool proven = proven_verdict(line).has_value();
    if (sign.empty()) sign = verdict == Verdict::win ? "+" : verdict == Verdict::draw ? "=" : "−";
    return fmt::format(R"svg(<g class="choice {0}{1}" transform="translate({2} {3})"><title>{4}: {5}{0}</title>)svg"
                       R"svg(<circle r="14"/><text>{6}</text></g>)svg",
                       name_of(verdict), proven ? "" : " estimate", spot.x, spot.y, to_text(line.pv.front()),
                       proven ? "" : "likely ", sign);
}

// So far from one point on the way to another.
Spot spot_towards(Point from, Point to, int distance) {
    const Spot start = spot_of(from);
    const Spot end = spot_of(to);
    const double part = distance / std::hypot(end.x - start.x, end.y - start.y);
    return {start.x + static_cast<int>(std::lround(part * (end.x - start.x))),
            start.y + static_cast<int>(std::lround(part * (end.y - start.y)))};
}

std::string draw_number(Spot spot, int number, std::string_view attributes) {
    return fmt::format(
        R"(<g {}><circle cx="{}" cy="{}" r="12" fill="#2b2620" stroke="#fff"/><text x="{}" y="{}" )"
        R"(fill="#fff" font-family="system-ui,sans-serif" font-size="16" text-anchor="middle">{}</text></g>)",
        attributes, spot.x, spot.y, spot.x, spot.y + 6, number);
}

std::string draw_ranked_turns(std::span<const Line> lines) {
    std::string turns;
    std::string numbers;
    std::vector<Move> steps;
    int rank = 0;
    for (const Line& line : lines) {
        const Move move = line.pv.front();
        if (++rank > 1) turns += R"(<g opacity=".5">)" + draw_advice(move) + "</g>";
        // Turns that differ only in their capture share an arrow.
        const bool is_new = std::ranges::find(steps, move.step()) == steps.end();
        steps.push_back(move.step());
        const Spot spot = !is_new               ? spot_of(move.captured)
                          : move.is_placement() ? spot_of(move.to)
                                                : spot_towards(move.to, move.from, 36);
        numbers.insert(0, draw_number(spot, rank, R"(class="rank")"));
    }
    return turns + numbers;
}

}  // namespace

std::string to_svg(const Picture& picture) {
    constexpr int row_height = 24;
    int height = board_size;
    std::string caption;
    for (const std::string& row : picture.caption) {
        const bool is_headline = caption.empty();
        height += is_headline ? 2 * row_height : row_height;
        caption += fmt::format(R"(<text x="{}" y="{}" {}>{}</text>)", is_headline ? board_size / 2 : 24, height - 18,
                               is_headline ? R"(font-size="18" text-anchor="middle")" : R"(font-size="16")",
                               escape_markup(row));
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{8}" height="{9}" role="img">
<title>{2}</title><desc>{3}</desc>
<rect width="{0}" height="{1}" rx="18" fill="#2b2620"/>
{4}{5}{6}
<g fill="#f6efe2" font-family="system-ui,sans-serif">{7}</g>
</svg>
)",
        board_size, height, escape_markup(picture.title), describe_position(picture.scene.position, picture.colours),
        draw_board(), fmt::join(draw_scene(picture.scene, picture.variant, picture.colours), ""),
        draw_ranked_turns(picture.ranked), caption, picture.width, std::int64_t{picture.width} * height / board_size);
}

std::string draw_board() {
    std::string svg = fmt::format(
        R"svg(<defs><linearGradient id="wood" x2="1" y2="1"><stop stop-color="#ecd3a5"/><stop offset="1" stop-color="#d8b47c"/></linearGradient>
<radialGradient id="ivory" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset="1" stop-color="#ddd6c8"/></radialGradient>
<radialGradient id="ebony" cx=".36" cy=".3" r=".8"><stop stop-color="#5b616e"/><stop offset="1" stop-color="#15171c"/></radialGradient>
<radialGradient id="lapis" cx=".36" cy=".3" r=".8"><stop stop-color="#5b9bf5"/><stop offset="1" stop-color="#17429b"/></radialGradient>
<g id="blue"><circle cx="1" cy="3" r="27" fill="#3b2a12" opacity=".28"/><circle r="26" fill="url(#lapis)" stroke="#12306e"/><circle r="17" fill="none" stroke="#fff" stroke-opacity=".2" stroke-width="1.5"/></g>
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

Shapes draw_scene(const Scene& scene, Variant variant, const Colours& colours) {
    const Position& position = scene.position;
    const Move last = scene.last;
    Shapes shapes{draw_hand(position, Side::white, colours), draw_hand(position, Side::black, colours)};
    std::string diagonals;
    for (const Bitboard line : lines_of(variant).subspan(mill_lines.size())) diagonals += line_path(line);
    if (!diagonals.empty()) {
        shapes.push_back(
            fmt::format(R"(<path class="diagonals" d="{}" stroke="#6b4a22" stroke-width="4"/>)", diagonals));
    }
    if (!last.is_none()) {
        for (const Bitboard line : lines_of(variant)) {
            if ((line & bit(last.to)) == 0 || (line & position.theirs()) != line) continue;
            shapes.push_back(fmt::format(R"(<path d="{}" stroke="#f59e0b" stroke-width="16"/>)", line_path(line)));
        }
        shapes.push_back(put("arrived", spot_of(last.to)));
        if (!last.is_placement()) shapes.push_back(put("left", spot_of(last.from)));
        for (const Point victim : Points{last.victims()}) shapes.push_back(put("taken", spot_of(victim)));
    }
    for (const Side side : {Side::white, Side::black}) {
        for (const Point point : Points{position.stones(side)}) {
            const Spot spot = spot_of(point);
            std::string origin;
            if (point == last.to) {
                // The page slides the stone in from there.
                const Spot from = last.is_placement() ? Spot{board_size / 2, board_size / 2} : spot_of(last.from);
                origin = fmt::format(R"( class="moved" style="--x:{}px;--y:{}px")", from.x - spot.x, from.y - spot.y);
            }
            shapes.push_back(put(to_lower(colours.of(side)), spot, origin));
        }
    }
    for (const Move move : scene.advice) shapes.push_back("<g>" + draw_advice(move) + "</g>");
    return shapes;
}

Shapes draw_choices(const Finding& finding, const Rules& rules) {
    const Position& position = finding.setup.position;
    const bool flies = gait_of(position, rules) == Gait::flying;
    const auto stone_number = [&](Point point) { return count(position.ours() & (bit(point) - 1)) + 1; };
    Shapes shapes;
    for (const Point point : Points{flies ? position.ours() : 0}) {
        shapes.push_back(draw_number(spot_of(point), stone_number(point), R"(class="key")"));
    }
    // The best come first, so a mill gets the colour of its best capture, and a stone that of the best mill to take it.
    std::vector<Move> steps;
    Bitboard victims = 0;
    for (const Line& line : finding.choices) {
        const Move move = line.pv.front();
        for (const Point victim : Points{move.victims() & ~victims})
            shapes.push_back(draw_mark(spot_of(victim), line, "×"));
        victims |= move.victims();
        const Move step = move.step();
        if (std::ranges::find(steps, step) != steps.end()) continue;
        steps.push_back(step);
        const Spot to = spot_of(move.to);
        if (move.is_placement()) {
            shapes.push_back(draw_mark(to, line));
        } else if (flies) {
            const int number = stone_number(move.from);
            const Spot spot{to.x + std::array{0, -14, 14}[number - 1], to.y + (number == 1 ? -15 : 9)};
            shapes.push_back(draw_mark(spot, line, std::to_string(number)));
        } else {
            shapes.push_back(draw_mark(spot_towards(move.from, move.to, 38), line));
        }
    }
    return shapes;
}

std::string describe_position(const Position& position, const Colours& colours) {
    std::string text;
    for (const Side side : {Side::white, Side::black}) {
        text.append(colours.of(side)).append(":");
        for (const Point point : Points{position.stones(side)}) text.append(" ").append(to_text(point));
        text += fmt::format(" and {} in hand. ", position.hand(side));
    }
    return text.append(colours.of(position.side())).append(" to move.");
}

}  // namespace merel
