#include "engine/perfect/line.hpp"

#include <algorithm>

#include "engine/tables/distances.hpp"

namespace merel {
namespace {

constexpr std::uint64_t look_ups_for_a_line = 3000;
constexpr std::uint64_t look_ups_for_ends = 5000;
// A loser with more than three stones can only be blocked, and a long search for that seldom pays.
constexpr int longest_block = 5;

}  // namespace

std::vector<Move> best_line(Game game, TableValue value, tables::Resolver& resolver) {
    const std::uint64_t last_look_up = resolver.look_ups() + look_ups_for_a_line;
    std::vector<Move> line;
    for (; value.plies > 0 && resolver.look_ups() < last_look_up; value = {opposite(value.verdict), value.plies - 1}) {
        const MoveList moves = game.legal_moves();
        const Position position = game.position();
        const auto finishes = [&](Move move) {
            return has_lost(after_turn(position, move, game.rules()), game.rules());
        };
        const auto is_best = [&](Move move) {
            const Position next = after_turn(position, move, game.rules());
            const bool converts = tables::is_conversion(move, game.rules());
            if (value.verdict == Verdict::loss) {
                return value.plies == 1 || (!converts && !resolver.within(Verdict::win, next, value.plies - 2));
            }
            return resolver.within(Verdict::loss, next, converts ? resolver.plies_left({next}) : value.plies - 1);
        };
        const Move* best = std::ranges::find_if(moves, finishes);
        if (best == moves.end()) best = std::ranges::find_if(moves, is_best);
        if (best == moves.end() || resolver.failed()) break;
        line.push_back(*best);
        game.play(*best);
    }
    return line;
}

std::vector<Move> line_to_end(Game game, TableValue distance, tables::Store& store,
                              const std::function<bool()>& must_stop) {
    std::vector<Move> line;
    while (distance.plies > 0 && !must_stop()) {
        distance = {opposite(distance.verdict), distance.plies - 1};
        const MoveList moves = game.legal_moves();
        const Move* best = std::ranges::find_if(
            moves, [&](Move move) { return tables::find_distance(store, game.position().after(move)) == distance; });
        if (best == moves.end()) break;
        line.push_back(*best);
        game.play(*best);
    }
    return line;
}

std::span<const Move> sound_part(Setup setup, Verdict verdict, std::span<const Move> line, tables::Store& store,
                                 std::uint64_t look_ups) {
    tables::Resolver resolver{store};
    resolver.give_up_if([&] { return resolver.look_ups() > look_ups; });
    std::size_t length = 0;
    for (; length < line.size() && resolver.look_ups() < look_ups; ++length) {
        setup = after_turn(setup, line[length], store.rules());
        verdict = opposite(verdict);
        // A loser has nothing to give away.
        if (verdict == Verdict::win) continue;
        const std::optional<Verdict> found = resolver.verdict(setup);
        if (resolver.has_given_up()) break;
        if (resolver.failed()) return line;
        if (found.value_or(Verdict::draw) != verdict) break;
    }
    return line.first(length);
}

EndProver::EndProver(tables::Resolver& resolver)
    : resolver_(resolver), last_look_up_(resolver.look_ups() + look_ups_for_ends) {}

bool EndProver::ends_within(const Position& position, TableValue value) {
    const Side loser = value.verdict == Verdict::loss ? position.side() : other(position.side());
    if (position.total(loser) > fewest_stones && value.plies > longest_block) return false;
    return ends(value.verdict, position, value.plies) && !resolver_.failed();
}

bool EndProver::ends(Verdict verdict, const Position& position, int plies) {
    if (has_lost(position, resolver_.rules())) return verdict == Verdict::loss;
    if (plies <= 0 || resolver_.look_ups() > last_look_up_) return false;
    const MoveList moves = legal_moves(position, resolver_.rules());
    // Most turns of a lost position lose at once; asking so first spares the tables.
    const auto finishes = [&](Move move) {
        return has_lost(after_turn(position, move, resolver_.rules()), resolver_.rules());
    };
    if (verdict == Verdict::win && std::ranges::any_of(moves, finishes)) return true;
    if (plies < (verdict == Verdict::win ? 3 : 2) || !resolver_.within(verdict, position, plies)) return false;
    const bool any_mill_ends_it = position.total(Side::white) + position.total(Side::black) == 2 * fewest_stones &&
                                  (position.hands() == 0 || !tables::placements_convert(resolver_.rules()));
    if (any_mill_ends_it) return true;
    const auto keeps = [&](Move move) {
        return ends(opposite(verdict), after_turn(position, move, resolver_.rules()), plies - 1);
    };
    return verdict == Verdict::win ? std::ranges::any_of(moves, keeps) : std::ranges::all_of(moves, keeps);
}

}  // namespace merel
