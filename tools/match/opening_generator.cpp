#include "tools/match/opening_generator.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "engine/rules/symmetry.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/notation.hpp"

namespace merel::match {
namespace {

constexpr int seen_bits = 24;
constexpr int tries_for_one_opening = 20'000;

// Between equal engines, level openings are drawn twice, and won ones are won by each in turn. Pairs tell them apart
// only near the edge between the two.
constexpr std::uint64_t sharpness_nodes = 5000;
constexpr Score least_sharp_lead = 60;
constexpr Score most_sharp_lead = 160;

}  // namespace

OpeningGenerator::OpeningGenerator(const Recipe& recipe, const Rules& rules, std::uint64_t seed,
                                   const client::Interruption* interruption)
    : recipe_(recipe), rules_(rules), interruption_(interruption), random_(seed), seen_(std::size_t{1} << seen_bits) {
    if (recipe.drawn) tables_ = std::make_shared<const Tablebase>(recipe.tables, rules);
}

Game OpeningGenerator::random_opening() {
    Game game{rules_};
    for (int ply = 0; ply < recipe_.plies; ++ply) {
        const MoveList turns = game.legal_moves();
        if (turns.empty()) break;
        // Not uniform_int_distribution, which differs between standard libraries.
        game.play(turns[random_() % turns.size()]);
    }
    return game;
}

bool OpeningGenerator::is_new(const Position& position) {
    auto mark = seen_[canonical(position).key * 0x9E3779B97F4A7C15 >> (64 - seen_bits)];
    const bool was_seen = mark;
    mark = true;
    return !was_seen;
}

bool OpeningGenerator::is_sharp(const Game& game) {
    searcher_.clear();
    const Score lead = std::abs(searcher_.run(game, {.nodes = sharpness_nodes}, {}).lines.front().score);
    return lead >= least_sharp_lead && lead <= most_sharp_lead;
}

bool OpeningGenerator::is_drawn(const Game& game) const {
    const auto verdict = tables_->probe_verdict(game.current());
    if (!verdict) {
        throw std::runtime_error{fmt::format(
            "drawn openings need solved tables, and '{}' has none that can be read for {} under these rules; run "
            "merel solve, or name the folder with tables=DIR",
            recipe_.tables.string(), to_text(game.current()))};
    }
    return *verdict == Verdict::draw;
}

std::optional<Game> OpeningGenerator::next() {
    for (int tries = 0; tries < tries_for_one_opening; ++tries) {
        if (interruption_ != nullptr) interruption_->sleep({});
        Game game = random_opening();
        if (game.outcome() || !is_new(game.position())) continue;
        if ((!recipe_.drawn || is_drawn(game)) && (!recipe_.sharp || is_sharp(game))) return game;
    }
    return std::nullopt;
}

}  // namespace merel::match
