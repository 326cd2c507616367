// The page holds every step ready-made, so its script only chooses what shows and never handles users' text.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "protocol/explain/board_svg.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/session/version.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/page.hpp"
#include "tools/analyse/page_assets.hpp"

namespace merel::analyse {
namespace {

std::string entry_title(const Review& review) {
    if (!review.is_game) return "A position";
    return player_name(review.record, Side::white) + " – " + player_name(review.record, Side::black);
}

// Where the game was drawn or lost, as a link to that step; empty if there is no such turn.
std::string verdict_link(const Review& review, std::string_view attributes) {
    const std::optional<Draw>& draw = review.passed_draw();
    if (!draw && !review.losing_turn && !review.lost_start) return {};
    const std::optional<std::size_t> turn = review.lost_start ? review.lost_start->costliest_turn : review.losing_turn;
    const std::size_t step = !draw ? turn ? *turn + 1 : 0 : review.is_game ? draw->plies : 0;
    return fmt::format(R"(<a{} href="#{}">{}</a>)", attributes, step,
                       draw ? passed_draw_text(review) : loss_text(review));
}

// The script gathers these into the index, and leads their links to the entry.
std::string index_row(const Review& review) {
    const bool game = review.is_game;
    const std::string_view result = review.result() == "1/2-1/2" ? "½-½" : review.result();
    return fmt::format(
        R"(<tr><td>{}</td><th><a href="#0">{}</a></th><td>{}</td><td>{}</td><td>{}</td></tr>)", review.origin.entry,
        game ? escape_markup(entry_title(review)) : to_text(review.findings.front().setup), game ? result : "",
        game ? std::to_string(review.findings.size()) : "", game ? verdict_link(review, "") : advice_text(review));
}

// What the game adds to the player's row of the index.
std::string player_totals(const Review& review, Side side) {
    const auto judged = [&](Judgement judgement) { return count_judged(review.findings, side, judgement); };
    const std::string_view result = review.result();
    const bool white = side == Side::white;
    return fmt::format("1 {:d} {:d} {:d} {} {} {} {}", result == (white ? "1-0" : "0-1"), result == "1/2-1/2",
                       result == (white ? "0-1" : "1-0"), std::ranges::count(review.findings, side, &Finding::mover),
                       judged(Judgement::inaccuracy), judged(Judgement::mistake), judged(Judgement::blunder));
}

std::string move_list(const Review& review) {
    const Game& game = review.record.game;
    std::string html = R"(<nav id="moves" aria-label="Turns">)";
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        if (index == 0 || turn.mover() == Side::white) html += fmt::format("\n<i>{}</i>", move_number(game, index));
        if (index == 0 && turn.mover() == Side::black) html += "<span></span>";
        html +=
            fmt::format(R"(<a href="#{}" class="{}{}"><span>{}{}</span><small>{}</small></a>)", index + 1,
                        name_of(judge(turn)), index == review.losing_turn ? " lost" : "", to_text(game.moves()[index]),
                        found_only_move(turn) ? R"(<b class="only" title="The only move">!</b>)" : mark_of(judge(turn)),
                        score_after(*turn.played, turn.mover(), review.colours));
    }
    return html + "</nav>\n";
}

std::string player_tallies(const Review& review) {
    std::string html = R"(<section id="players">)";
    for (const Side side : {Side::white, Side::black}) {
        html += fmt::format(R"(<div data-totals="{}"><h3 class="{}">{}</h3>)", player_totals(review, side),
                            to_lower(review.colours.of(side)), escape_markup(player_name(review.record, side)));
        for (const Judgement judgement : {Judgement::inaccuracy, Judgement::mistake, Judgement::blunder}) {
            const bool has_any = count_judged(review.findings, side, judgement) > 0;
            html += element("span", has_any ? name_of(judgement) : "", fault_count(review, side, judgement));
        }
        html += "</div>";
    }
    return html + "</section>\n";
}

std::string page_header(const Review& review) {
    const Record& record = review.record;
    std::string facts;
    for (const std::string_view name : {"Event", "Site", "Date"}) {
        if (const std::string value = known_tag(record, name); !value.empty()) facts += value + " · ";
    }
    facts += review.is_game ? counted(review.findings.size(), "turn") : to_text(review.findings.front().setup);
    if (const std::string_view game = unusual_game(review); !game.empty()) facts.append(" · ").append(game);
    if (!record.game.rules().flying) facts += " · no flying";
    for (const RuleField& rule : house_rules) {
        if (rule.is_unusual(record.game.rules()))
            facts += fmt::format(" · {} {}", rule.tag, rule.text(record.game.rules()));
    }
    const std::string_view result = review.result();
    return fmt::format(
        "<header><div><a id=\"up\" href=\"#\" hidden>← All entries</a><h1>{}{}</h1>{}</div>{}</header>\n",
        element("span", "", entry_title(review)), element("span", "result", result == "*" ? "" : result),
        element("p", "", facts), verdict_link(review, R"( id="loss")"));
}

std::string page_entry(const Review& review) {
    const bool game = review.is_game;
    const Colours colours = review.colours;
    const Shapes start =
        draw_scene({review.findings.front().setup.position}, review.record.game.rules().variant, colours);
    return fmt::format(
        entry_frame, fmt::arg("kind", game ? "game" : "position"), fmt::arg("first", to_lower(colours.first)),
        fmt::arg("header", page_header(review)), fmt::arg("size", board_size),
        fmt::arg("scene", fmt::to_string(fmt::join(start, ""))), fmt::arg("moves", game ? move_list(review) : ""),
        fmt::arg("graph", game ? draw_graph(review) : ""), fmt::arg("players", game ? player_tallies(review) : ""),
        fmt::arg("basis", escape_markup(basis_text(review))), fmt::arg("version", version()),
        fmt::arg("steps", page_steps(review)), fmt::arg("exact", review.is_exact()),
        fmt::arg("row", index_row(review)));
}

}  // namespace

// The first entry is in view even without the script, and the rest wait in templates.
std::string to_html(const Review& review, Preceding preceding) {
    if (preceding > Preceding::refusals) return "<template class=\"entry\">" + page_entry(review) + "</template>\n";
    return fmt::format(page_frame, fmt::arg("title", escape_markup(entry_title(review))), fmt::arg("style", page_style),
                       fmt::arg("board", draw_board()), fmt::arg("entry", page_entry(review)));
}

std::string html_ending() { return fmt::format("<script>\n{}</script>\n</body>\n</html>\n", page_script); }

}  // namespace merel::analyse
