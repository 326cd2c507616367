#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "engine/searcher.hpp"
#include "protocol/client/platform/interruption.hpp"

namespace merel::match {

struct Recipe {
    int plies = 6;
    bool sharp = false;  // a short search must find one side clearly ahead, but not yet winning
    bool drawn = false;  // the solved tables must say draw
    std::filesystem::path tables;
};

// Random turns from the start, in an order that the seed fixes. No two end in positions that are alike under symmetry.
class OpeningGenerator {
public:
    // `interruption` may be null.
    OpeningGenerator(const Recipe& recipe, const Rules& rules, std::uint64_t seed,
                     const client::Interruption* interruption = nullptr);

    // None when no new one is to be found. Throws std::runtime_error if a table that it needs is missing.
    [[nodiscard]] std::optional<Game> next();

private:
    [[nodiscard]] Game random_opening();
    [[nodiscard]] bool is_new(const Position& position);
    [[nodiscard]] bool is_sharp(const Game& game);
    [[nodiscard]] bool is_drawn(const Game& game) const;

    Recipe recipe_;
    Rules rules_;
    const client::Interruption* interruption_;
    std::mt19937_64 random_;
    // A bit for each hash of a position: memory stays fixed, and a collision only costs a candidate.
    std::vector<bool> seen_;
    Searcher searcher_{1};
    std::shared_ptr<const Tablebase> tables_;
};

}  // namespace merel::match
