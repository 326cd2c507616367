#include "tools/match/report/pairing.hpp"

#include <algorithm>
#include <utility>

#include "engine/platform/dice.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::match {
namespace {

// The set-up, and the turns that the runner marked as from its book.
std::string opening_text(const Record& record) {
    std::string text = record.game.has_usual_start() ? "" : to_text(record.game.start());
    for (std::size_t ply = 1; ply <= record.game.moves().size(); ++ply) {
        const auto note = record.notes.find(ply);
        if (note == record.notes.end() || !note->second.comment.starts_with("book")) break;
        text.append(" ").append(to_text(record.game.moves()[ply - 1]));
    }
    return text;
}

}  // namespace

void Pairing::add(const Record& record, const GameResult& result, const std::string& path) {
    const auto [first, second] = std::minmax(result.white, result.black);
    const std::string round{record.tag("Round")};
    const bool has_round = !round.empty() && round != "?" && round != "-";
    // Only the file tells one match's rounds from another's.
    Games& games = by_round_[{first, second, opening_text(record)}][has_round ? round + " " + path : ""];
    games[first == result.white ? 0 : 1].push_back(result);
}

void Pairing::add_pairs_to(Standings& standings) {
    Dice dice{1};
    const auto take_pairs = [&](Games& games) {
        // Where several games fit, any partner is as good as another, if neither its result nor its place decides.
        for (std::vector<GameResult>& results : games) {
            std::ranges::sort(results, {}, [](const GameResult& game) {
                return std::pair{game.white_half_points, game.course};
            });
            shuffle_portably(results, dice);
        }
        for (; !games[0].empty() && !games[1].empty(); games[0].pop_back(), games[1].pop_back()) {
            standings.add_pair(games[0].back(), games[1].back());
        }
    };
    for (auto& [meeting, rounds] : by_round_) {
        Games left;
        for (auto& [round, games] : rounds) {
            if (!round.empty()) take_pairs(games);
            for (const std::size_t side : {0U, 1U})
                left[side].insert(left[side].end(), games[side].begin(), games[side].end());
        }
        // Games from the start have nothing in common but a round.
        if (!meeting[2].empty()) take_pairs(left);
    }
}

}  // namespace merel::match
