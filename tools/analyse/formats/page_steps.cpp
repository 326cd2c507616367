#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "protocol/explain/advice.hpp"
#include "protocol/explain/board_svg.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/analyse/formats/page.hpp"

namespace merel::analyse {
namespace {

constexpr std::size_t plies_of_a_best_line = 8;

std::string choices_panel(const Finding& finding, const Colours& colours) {
    if (finding.choices.empty()) return {};
    const auto is_proven = [](const Line& line) { return proven_verdict(line).has_value(); };
    const bool exact = std::ranges::all_of(finding.choices, is_proven);
    std::string html = fmt::format("<h3>{}’s turns from here{}{}</h3>", colours.of(finding.mover()),
                                   element("span", "chip only", has_only_move(finding) ? "only one will do" : ""),
                                   element("small", "", exact ? "exact" : "hollow marks are estimates"));
    for (const Verdict verdict : {Verdict::win, Verdict::draw, Verdict::loss}) {
        for (const bool proven : {true, false}) {
            std::string turns;
            for (const Line& line : finding.choices) {
                if (likely_verdict(line) != verdict || is_proven(line) != proven) continue;
                turns += " <i>" + to_text(line.pv.front()) + "</i>";
            }
            if (turns.empty()) continue;
            html += fmt::format(R"(<p class="{0}{1}"><b>{2}{0}</b>{3}</p>)", name_of(verdict),
                                proven ? "" : " estimate", proven ? "" : "likely ", turns);
        }
    }
    return html;
}

class StepWriter {
public:
    explicit StepWriter(const Review& review) : review_(review), game_(review.record.game), colours_(review.colours) {}

    std::string all_steps() {
        std::string html = opening_step();
        for (std::size_t index = 0; review_.is_game && index < review_.findings.size(); ++index)
            html += turn_step(index);
        return html + "<template class=\"shapes\"><svg>" + shapes_ + "</svg></template>\n";
    }

private:
    std::string opening_step() {
        const Finding& finding = review_.findings.front();
        const std::size_t index = review_.is_game ? 0 : game_.moves().size();
        Scene scene{finding.setup.position, index == 0 ? Move{} : game_.moves().back()};
        std::string card = "<h2>" + element("span", "turn", "Game over") + "</h2>";
        if (!finding.outcome) {
            card = card_head(fmt::format("{} to move", colours_.of(finding.mover())), "",
                             for_white(finding.best, finding.mover()),
                             score_text(finding.best, finding.mover(), colours_));
            if (!review_.is_game) scene.advice = {finding.best.pv.front()};
        }
        card += element("p", "", advice_text(review_) + ".") + best_lines(finding, index, false);
        card += element("blockquote", "", comment_after(review_.record, index));
        return step(scene, card, &finding);
    }

    std::string turn_step(std::size_t index) {
        const bool lost_here = index == review_.losing_turn;
        const Finding& turn = review_.findings[index];
        const Move played = game_.moves()[index];
        const Move best = turn.best.pv.front();
        const bool explained = is_explained(turn, lost_here);
        const bool is_last = index + 1 == game_.moves().size();

        std::string chips = element("span", fmt::format("chip {}", name_of(judge(turn))), name_of(judge(turn)));
        if (found_only_move(turn)) {
            chips += element("span", "chip only", turn.is_exact() ? "only move" : "likely the only move");
        } else if (played == best) {
            chips += element("span", "chip best", "best");
        }
        if (lost_here) chips += element("span", "chip lost", "lost here");
        std::string card = card_head(turn_text(review_, index), chips, for_white(*turn.played, turn.mover()),
                                     score_after(*turn.played, turn.mover(), colours_));
        if (cost(turn) > 0) {
            card += fmt::format(
                R"(<p>It cost {}. <b class="better">{}</b> was {} ({}). <a href="#{}">See the choices</a></p>)",
                cost_text(turn), to_text(best), has_only_move(turn) ? "the only move" : "better",
                score_after(turn.best, turn.mover(), colours_), index);
        } else if (played != best) {
            card += fmt::format(R"(<p>It cost nothing. Merel would play <b class="better">{}</b>.</p>)", to_text(best));
        }
        if (turn.merit) card += element("p", "reason", hint_reason(*turn.merit, colours_));
        if (explained) {
            card += element("p", "reason", reason_text(turn, colours_));
            card += line_buttons("Reply", index + 1, turn.explanation->punishment.moves);
        }
        card += best_lines(turn, index, explained);
        if (const auto& draw = review_.passed_draw(); draw ? draw->plies == index + 1 : is_last) {
            card += element("p", "", ending_text(review_));
        }
        card += element("blockquote", "", comment_after(review_.record, index + 1));
        card += element("p", "basis",
                        turn.is_exact() ? "Exact, from the tables" : fmt::format("By search, to depth {}", turn.depth));
        Scene scene{game_.history()[index + 1].position, played};
        if (explained) scene.advice = {best};
        return step(scene, card, is_last ? nullptr : &review_.findings[index + 1]);
    }

    // An entry shows hundreds of boards, made of far fewer shapes. It holds each shape once, and a board lists their
    // numbers, as in "0 1 17".
    std::string numbers_of(const Shapes& shapes) {
        std::string text;
        for (const std::string& shape : shapes) {
            const auto [known, is_new] = numbers_.try_emplace(shape, numbers_.size());
            if (is_new) shapes_ += shape;
            text.append(text.empty() ? "" : " ").append(std::to_string(known->second));
        }
        return text;
    }

    // `here` is the finding for the scene's position, if there is one.
    std::string step(const Scene& scene, std::string_view card, const Finding* here) {
        Shapes shapes = draw_scene(scene, game_.rules().variant, colours_);
        if (here != nullptr) std::ranges::move(draw_choices(*here, game_.rules()), std::back_inserter(shapes));
        return fmt::format("<template data-label=\"{}\" data-scene=\"{}\"><div>{}</div><div>{}</div></template>\n",
                           describe_position(scene.position, colours_), numbers_of(shapes), card,
                           here != nullptr ? choices_panel(*here, colours_) : "");
    }

    [[nodiscard]] std::string card_head(std::string_view title, std::string_view chips, Score first_lead,
                                        std::string_view score) const {
        const std::string leader = to_lower(first_lead < 0 ? colours_.second : colours_.first);
        return fmt::format("<h2>{}{}{}</h2>", element("span", "turn", title), chips,
                           element("span", "score " + leader, score));
    }

    // Turns that could stand in the place of the game's turn `index`, each with the board after it.
    std::string line_buttons(std::string_view title, std::size_t index, std::span<const Move> line) {
        if (line.empty()) return {};
        std::string html = fmt::format(R"(<p class="line"><b>{}:</b>)", title);
        Position position = game_.history()[index].position;
        for (const Move& move : line) {
            const bool labelled = &move == line.data() || position.side() == Side::white;
            position = position.after(move);
            html += fmt::format(R"( <button data-scene="{}">{}{}</button>)",
                                numbers_of(draw_scene({position, move}, game_.rules().variant, colours_)),
                                labelled ? move_label(game_, index) + " " : "", to_text(move));
            ++index;
        }
        return html + "</p>";
    }

    std::string best_lines(const Finding& finding, std::size_t index, bool explained) {
        const bool missed = explained && !finding.explanation->missed.moves.empty();
        std::string html = missed ? line_buttons("Missed", index, finding.explanation->missed.moves)
                                  : line_buttons("Best line", index, first_turns(finding.best, plies_of_a_best_line));
        for (std::size_t rank = 1; rank < finding.lines.size(); ++rank) {
            const Line& line = finding.lines[rank];
            html += line_buttons(fmt::format("Line {} ({})", rank + 1, score_text(line, finding.mover(), colours_)),
                                 index, first_turns(line, plies_of_a_best_line));
        }
        return html;
    }

    const Review& review_;
    const Game& game_;
    Colours colours_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::string shapes_;  // in the order of their numbers
};

}  // namespace

std::string element(std::string_view tag, std::string_view css_class, std::string_view text) {
    if (text.empty()) return {};
    return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, css_class, escape_markup(text));
}

bool found_only_move(const Finding& turn) {
    return has_only_move(turn) && turn.played->pv.front() == turn.best.pv.front();
}

std::string page_steps(const Review& review) { return StepWriter{review}.all_steps(); }

}  // namespace merel::analyse
