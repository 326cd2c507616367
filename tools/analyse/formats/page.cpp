// The page holds every step ready-made, so its script only chooses what shows and never handles users' text.
#include <fmt/format.h>

#include "protocol/notation/notation.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/session/version.hpp"
#include "tools/analyse/formats/drawing.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/analyse/formats/wording.hpp"
#include "tools/analyse/page_assets.hpp"

namespace merel::analyse {
namespace {

std::string element(std::string_view tag, std::string_view css_class, std::string_view text) {
    if (text.empty()) return {};
    return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, css_class, escape_markup(text));
}

std::string step_template(const Scene& scene, std::string_view card) {
    return fmt::format("<template data-label=\"{}\"><svg>{}</svg><div>{}</div></template>\n",
                       describe_position(scene.position), draw_scene(scene), card);
}

std::string card_head(std::string_view title, std::string_view chips, Score white_lead, std::string_view score) {
    return fmt::format("<h2>{}{}{}</h2>", element("span", "turn", title), chips,
                       element("span", white_lead < 0 ? "score black" : "score white", score));
}

std::string best_line(const Review& review, const Finding& finding, std::size_t index) {
    const std::span<const Move> line{finding.best.pv};
    if (line.empty()) return {};
    std::string html = R"(<p class="line">Best line:)";
    for (const Move move : line.first(std::min<std::size_t>(line.size(), 8))) {
        const std::string label = move_label(review.record().game, index++);
        const bool labelled = html.ends_with(':') || !label.ends_with("..");
        html += " " + element("span", "", labelled ? label + " " + to_text(move) : to_text(move));
    }
    return html + "</p>";
}

std::string opening_step(const Review& review) {
    const Finding& finding = review.findings.front();
    const Record& record = review.record();
    const std::size_t index = review.is_game() ? 0 : record.game.moves().size();
    Scene scene{finding.setup.position, index == 0 ? Move{} : record.game.moves().back()};
    std::string card = "<h2>" + element("span", "turn", "Game over") + "</h2>";
    if (!finding.outcome) {
        card = card_head(fmt::format("{} to move", to_text(finding.mover())), "",
                         for_white(finding.best, finding.mover()), score_text(finding.best, finding.mover()));
        if (!review.is_game()) scene.advice = finding.best.pv.front();
    }
    card += element("p", "", advice_text(finding) + ".") + best_line(review, finding, index);
    if (const auto note = record.notes.find(index); note != record.notes.end()) {
        card += element("blockquote", "", note->second.comment);
    }
    return step_template(scene, card);
}

std::string turn_step(const Review& review, std::size_t index, bool lost_here) {
    const Finding& turn = review.findings[index];
    const Game& game = review.record().game;
    const Move played = game.moves()[index];
    const Move best = turn.best.pv.front();
    const Judgement judgement = judge(turn);
    const bool faulty = judgement != Judgement::sound || lost_here;

    std::string chips = element("span", fmt::format("chip {}", name_of(judgement)), name_of(judgement));
    if (played == best) chips += element("span", "chip best", "best");
    if (lost_here) chips += element("span", "chip lost", "lost here");
    std::string card = card_head(turn_text(review, index), chips, for_white(*turn.played, turn.mover()),
                                 score_after(*turn.played, turn.mover()));
    if (cost(turn) > 0) {
        card += fmt::format(R"(<p>It cost {}. <b class="better">{}</b> was better ({}).</p>)", cost_text(turn),
                            to_text(best), score_after(turn.best, turn.mover()));
    } else if (played != best) {
        card += fmt::format(R"(<p>It cost nothing. Merel would play <b class="better">{}</b>.</p>)", to_text(best));
    }
    card += best_line(review, turn, index);
    if (const auto outcome = game.outcome(); outcome && index + 1 == game.moves().size()) {
        card += element("p", "", ending_text(*outcome) + ".");
    }
    card += element("blockquote", "", comment_on(review, index));
    card += element("p", "basis", turn.is_exact() ? "Exact, from the tables" : fmt::format("Depth {}", turn.depth));
    return step_template({game.history()[index + 1].position, played, faulty ? best : Move{}}, card);
}

std::string move_list(const Review& review, std::optional<std::size_t> lost) {
    const Game& game = review.record().game;
    std::string html = R"(<nav id="moves" aria-label="Turns">)";
    for (std::size_t index = 0; index < review.findings.size(); ++index) {
        const Finding& turn = review.findings[index];
        if (index == 0 || turn.mover() == Side::white) html += fmt::format("\n<i>{}</i>", move_number(game, index));
        if (index == 0 && turn.mover() == Side::black) html += "<span></span>";
        html += fmt::format(R"(<a href="#{}" class="{}{}"><span>{}{}</span><small>{}</small></a>)", index + 1,
                            name_of(judge(turn)), index == lost ? " lost" : "", to_text(game.moves()[index]),
                            mark_of(judge(turn)), score_after(*turn.played, turn.mover()));
    }
    return html + "</nav>\n";
}

std::string player_tallies(const Review& review) {
    std::string html = R"(<section id="players">)";
    for (const Side side : {Side::white, Side::black}) {
        html += fmt::format(R"(<div><h3 class="{}">{}</h3>)", to_lower(to_text(side)),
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
    if (!record.game.rules().flying) facts += " · no flying";
    const std::string_view result = final_result(record);
    return fmt::format("<header><div><h1>{}{}</h1>{}</div>{}</header>\n", element("span", "", title),
                       element("span", "result", result == "*" ? "" : result), element("p", "", facts),
                       lost ? fmt::format(R"(<a id="loss" href="#{}">{}</a>)", *lost + 1, loss_text(review)) : "");
}

}  // namespace

std::string to_html(const Review& review) {
    const Record& record = review.record();
    const bool game = review.is_game();
    const auto lost = losing_turn(review);
    const std::string title =
        game ? player_name(record, Side::white) + " – " + player_name(record, Side::black) : "A position";
    std::string steps = opening_step(review);
    for (std::size_t index = 0; game && index < review.findings.size(); ++index) {
        steps += turn_step(review, index, index == lost);
    }
    return fmt::format(
        page_frame, fmt::arg("title", escape_markup(title)), fmt::arg("style", page_style),
        fmt::arg("header", page_header(review, title, lost)), fmt::arg("size", board_size),
        fmt::arg("board", draw_board()), fmt::arg("scene", draw_scene({review.findings.front().setup.position})),
        fmt::arg("moves", game ? move_list(review, lost) : ""),
        fmt::arg("graph", game ? draw_graph(review) + player_tallies(review) : ""),
        fmt::arg("basis", basis_text(review)), fmt::arg("version", version()),
        fmt::arg("kind", game ? "game" : "position"), fmt::arg("steps", steps), fmt::arg("script", page_script));
}

}  // namespace merel::analyse
