#include "engine/analysis/explorer.hpp"

#include <algorithm>

#include "engine/rules/symmetry.hpp"

namespace merel {

TurnClass class_of_turn(const Position& position, Move move) {
    const Position next = position.after(move);
    TurnClass least{position.key(), next.key()};
    for (int symmetry = 1; symmetry < symmetry_count; ++symmetry) {
        least = std::min(least, {transform(position, symmetry).key(), transform(next, symmetry).key()});
    }
    return least;
}

void Explorer::add(const Game& game, std::optional<Verdict> for_white) {
    const Rules rules = game.rules().normalised();
    const auto known = std::ranges::find(collections_, rules, &Collection::rules);
    Collection& collection = known != collections_.end() ? *known : collections_.emplace_back(Collection{rules});
    ++collection.games;
    for (std::size_t index = 0; index < game.moves().size(); ++index) {
        const Position& position = game.history()[index].position;
        auto& [score, last_game] = collection.turns[class_of_turn(position, game.moves()[index])];
        if (std::exchange(last_game, collection.games) == collection.games) continue;
        ++score.games;
        if (!for_white) continue;
        const Verdict result = position.side() == Side::white ? *for_white : opposite(*for_white);
        ++(result == Verdict::win ? score.wins : result == Verdict::draw ? score.draws : score.losses);
    }
}

TurnScore Explorer::score(const Game& game, Move move) const {
    const auto collection = std::ranges::find(collections_, game.rules().normalised(), &Collection::rules);
    if (collection == collections_.end()) return {};
    const auto tally = collection->turns.find(class_of_turn(game.position(), move));
    return tally == collection->turns.end() ? TurnScore{} : tally->second.score;
}

void Explorer::rank_unknown(const Game& game, std::vector<MoveValue>& turns) const {
    const auto is_known = [](const MoveValue& turn) { return turn.value.result.has_value(); };
    const auto first = std::ranges::find_if_not(turns, is_known);
    std::ranges::stable_sort(first, std::find_if(first, turns.end(), is_known), std::greater{},
                             [&](const MoveValue& turn) { return score(game, turn.move).games; });
}

std::size_t Explorer::games_under(const Rules& rules) const {
    const auto collection = std::ranges::find(collections_, rules.normalised(), &Collection::rules);
    return collection == collections_.end() ? 0 : collection->games;
}

std::optional<Rules> Explorer::commonest_rules_but(const Rules& rules) const {
    const auto games = [&](const Collection& some) { return some.rules == rules.normalised() ? 0 : some.games; };
    const auto most = std::ranges::max_element(collections_, {}, games);
    return most == collections_.end() || games(*most) == 0 ? std::nullopt : std::optional{most->rules};
}

}  // namespace merel
