#include "tools/analyse/formats/page_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "protocol/notation/notation.hpp"
#include "protocol/record/tags.hpp"
#include "tools/analyse/formats/wording.hpp"

namespace merel::analyse {

std::string entry_title(const Review& review) {
    if (!review.is_game()) return "A position";
    return player_name(review.record(), Side::white) + " – " + player_name(review.record(), Side::black);
}

void PageIndex::add(const Review& review) {
    ++(review.is_game() ? games_ : positions_);
    has_estimates_ = has_estimates_ || !std::ranges::all_of(review.findings, &Finding::is_exact);
    const Finding& first = review.findings.front();
    if (!review.is_game()) {
        rows_ += fmt::format("<tr><td>{}</td><th><a href=\"#{}/0\">{}</a></th><td></td><td></td><td>{}</td></tr>\n",
                             review.number, size(), to_text(first.setup), advice_text(first, review.colours()));
        return;
    }
    const std::string_view result = final_result(review.record());
    for (const Side side : {Side::white, Side::black}) {
        Totals& totals = players_[player_name(review.record(), side)];
        ++totals.games;
        if (result == "1/2-1/2") ++totals.drawn;
        if (result == "1-0" || result == "0-1")
            ++((result == "1-0") == (side == Side::white) ? totals.won : totals.lost);
        for (const Finding& turn : review.findings) {
            if (turn.mover() == side) ++totals.turns[static_cast<std::size_t>(judge(turn))];
        }
    }
    const auto lost = losing_turn(review);
    rows_ += fmt::format("<tr><td>{}</td><th><a href=\"#{}/0\">{}</a></th><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                         review.number, size(), escape_markup(entry_title(review)),
                         result == "1/2-1/2" ? "½-½" : result, review.findings.size(),
                         lost ? fmt::format(R"(<a href="#{}/{}">{}</a>)", size(), *lost + 1, loss_text(review)) : "");
}

std::string PageIndex::markup() const {
    std::string title = games_ > 0 ? counted(games_, "game") : "";
    if (positions_ > 0) title += (games_ > 0 ? " and " : "") + counted(positions_, "position");
    std::string html = fmt::format(R"(<section id="index"><header><h1>{}</h1></header>)", title);
    if (games_ > 0) {
        html +=
            R"(<div><table id="totals"><tr><th>Player</th><td>Games</td><td>Won</td><td>Drawn</td><td>Lost</td>)"
            R"(<td>Turns</td><td class="inaccuracy">?!</td><td class="mistake">?</td><td class="blunder">??</td></tr>)";
        for (const auto& [name, totals] : players_) {
            html += fmt::format("\n<tr><th>{}</th>", escape_markup(name));
            const std::size_t turns = std::accumulate(totals.turns.begin(), totals.turns.end(), std::size_t{0});
            for (const std::size_t number : {totals.games, totals.won, totals.drawn, totals.lost, turns,
                                             totals.turns[1], totals.turns[2], totals.turns[3]}) {
                html += fmt::format("<td>{}</td>", number);
            }
            html += "</tr>";
        }
        html += fmt::format("</table></div><footer>?! inaccuracies, ? mistakes, ?? blunders. {}</footer>",
                            has_estimates_ ? "Some are estimates by search." : "All are exact.");
    }
    return html +
           R"(<div><table id="entries"><tr><td>No.</td><th>Entry</th><td>Result</td><td>Turns</td><td></td></tr>)" +
           rows_ + "</table></div></section>\n";
}

}  // namespace merel::analyse
