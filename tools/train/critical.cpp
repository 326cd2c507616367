#include "tools/train/critical.hpp"

#include <unordered_set>

#include "engine/levels/levels.hpp"
#include "protocol/notation/notation.hpp"
#include "tools/train/sample.hpp"
#include "tools/train/self_play.hpp"

namespace merel::train {
namespace {

// For the player who makes the turn.
Verdict verdict_of_turn(const Tablebase& tables, Game game, Move move) {
    game.play(move);
    if (const auto outcome = game.outcome()) return outcome->winner ? Verdict::win : Verdict::draw;
    return opposite(exact(tables.probe_verdict(game.current())));
}

std::string_view phase_of(const Position& position, const Rules& rules) {
    if (position.our_hand() > 0) return "placing";
    return rules.flies(std::min(count(position.ours()), count(position.theirs())), 0) ? "flying" : "sliding";
}

}  // namespace

std::vector<CriticalPosition> find_critical_positions(const Tablebase& tables, std::uint64_t seed, std::size_t wanted,
                                                      int first_ply) {
    const auto player = std::make_unique<SelfPlay>();
    std::unordered_set<Key> seen;
    std::vector<CriticalPosition> found;
    for (std::uint64_t number = 0; found.size() < wanted; ++number) {
        const Game played = player->play(~(seed << 32 | number), tables.rules());
        for (const Setup& setup : played.history()) {
            if (found.size() == wanted || stones_placed(setup.position, tables.rules().variant) < first_ply) continue;
            const Game game{tables.rules(), setup};
            if (game.outcome() || !seen.insert(class_of(setup.position)).second) continue;
            const Verdict verdict = exact(tables.probe_verdict(setup));
            if (verdict == Verdict::loss) continue;
            const auto keeps = [&](Move move) { return verdict_of_turn(tables, game, move) == verdict; };
            // A level does not use the network, so the choice favours no set of weights.
            if (keeps(play_at_level(game, {.depth = 3}, {.level = Level::hard, .seed = seed}).best_move())) continue;

            const MoveList moves = game.legal_moves();
            std::vector<Move> good;
            std::copy_if(moves.begin(), moves.end(), std::back_inserter(good), keeps);
            if (2 * good.size() <= moves.size()) found.push_back({setup, verdict, good});
        }
    }
    return found;
}

void write_critical_positions(std::ostream& out, std::span<const CriticalPosition> positions, const Rules& rules) {
    out << "position\tphase\tresult\tgood\n";
    for (const auto& [setup, verdict, good] : positions) {
        out << to_text(setup) << '\t' << phase_of(setup.position, rules) << '\t'
            << (verdict == Verdict::win ? "win" : "draw") << '\t' << to_text(good) << '\n';
    }
}

}  // namespace merel::train
