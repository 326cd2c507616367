// The page holds every step ready-made, so its script only chooses what shows and never handles users' text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/notation/notation.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/session/version.hpp"
#include "tools/analyse/formats/drawing.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/graph.hpp"
#include "tools/analyse/formats/page_index.hpp"
#include "tools/analyse/formats/page_steps.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/analyse/page_assets.hpp"

namespace merel::analyse {
namespace {

std::string move_list(const Review& review, std::optional<std::size_t> lost) {
    const Game& game = review.record().game;
    std::string html = R"(<nav id="moves" aria-label="Turns">)";
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        if (index == 0 || turn.mover() == Side::white) html += fmt::format("\n<i>{}</i>", move_number(game, index));
        if (index == 0 && turn.mover() == Side::black) html += "<span></span>";
        html +=
            fmt::format(R"(<a href="#{}" class="{}{}"><span>{}{}</span><small>{}</small></a>)", index + 1,
                        name_of(judge(turn)), index == lost ? " lost" : "", to_text(game.moves()[index]),
                        found_only_move(turn) ? R"(<b class="only" title="The only move">!</b>)" : mark_of(judge(turn)),
                        score_after(*turn.played, turn.mover(), review.colours()));
    }
    return html + "</nav>\n";
}

std::string player_tallies(const Review& review) {
    std::string html = R"(<section id="players">)";
    for (const Side side : {Side::white, Side::black}) {
        html += fmt::format(R"(<div><h3 class="{}">{}</h3>)", to_lower(review.colours().of(side)),
                            escape_markup(player_name(review.record(), side)));
        for (const Judgement judgement : {Judgement::inaccuracy, Judgement::mistake, Judgement::blunder}) {
            const std::size_t count = count_judged(review, side, judgement);
            html +=
                element("span", count > 0 ? name_of(judgement) : "",
                        counted(count, name_of(judgement), judgement == Judgement::inaccuracy ? "inaccuracies" : ""));
        }
        html += "</div>";
    }
    return html + "</section>\n";
}

std::string page_header(const Review& review, std::string_view title, std::optional<std::size_t> lost) {
    const Record& record = review.record();
    std::string facts;
    for (const std::string_view name : {"Event", "Site", "Date"}) {
        if (const std::string value = known_tag(record, name); !value.empty()) facts += value + " · ";
    }
    facts += review.is_game() ? counted(review.findings.size(), "turn") : to_text(review.findings.front().setup);
    if (const Variant variant = record.game.rules().variant; variant != Variant::nine) {
        facts.append(" · ").append(title_of(variant));
    }
    if (!record.game.rules().flying) facts += " · no flying";
    const std::string_view result = final_result(record);
    return fmt::format(
        "<header><div><a id=\"up\" href=\"#\" hidden>← All entries</a><h1>{}{}</h1>{}</div>{}</header>\n",
        element("span", "", title), element("span", "result", result == "*" ? "" : result), element("p", "", facts),
        lost ? fmt::format(R"(<a id="loss" href="#{}">{}</a>)", *lost + 1, loss_text(review)) : "");
}

std::string page_entry(const Review& review, ShapeList& shapes) {
    const bool game = review.is_game();
    const auto lost = losing_turn(review);
    const Colours colours = review.colours();
    return fmt::format(
        entry_frame, fmt::arg("kind", game ? "game" : "position"), fmt::arg("first", to_lower(colours.first)),
        fmt::arg("header", page_header(review, entry_title(review), lost)), fmt::arg("size", board_size),
        fmt::arg("scene", fmt::format("{}", fmt::join(draw_scene({review.findings.front().setup.position},
                                                                 review.record().game.rules().variant, colours),
                                                      ""))),
        fmt::arg("moves", game ? move_list(review, lost) : ""), fmt::arg("graph", game ? draw_graph(review) : ""),
        fmt::arg("players", game ? player_tallies(review) : ""), fmt::arg("basis", escape_markup(basis_text(review))),
        fmt::arg("version", version()), fmt::arg("steps", page_steps(review, shapes)));
}

// Entries are written as they come. The first is in view even without the script, and the rest wait in templates.
class HtmlPage : public Document {
public:
    std::string add(const Review& review) override {
        index_.add(review);
        const std::string entry = page_entry(review, shapes_);
        if (index_.size() > 1) return "<template class=\"entry\">" + entry + "</template>\n";
        return fmt::format(page_frame, fmt::arg("title", escape_markup(entry_title(review))),
                           fmt::arg("style", page_style), fmt::arg("board", draw_board()), fmt::arg("entry", entry));
    }

    std::string finish() override {
        return fmt::format(
            "<template id=\"front\">{}</template>\n<template id=\"shapes\"><svg>{}</svg></template>\n"
            "<script>\n{}</script>\n</body>\n</html>\n",
            index_.size() > 1 ? index_.markup() : "", shapes_.markup(), page_script);
    }

private:
    ShapeList shapes_;
    PageIndex index_;
};

}  // namespace

std::unique_ptr<Document> open_html() { return std::make_unique<HtmlPage>(); }

}  // namespace merel::analyse
