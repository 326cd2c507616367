#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "tools/match/opening_generator.hpp"

namespace merel::match {

// With neither a file nor a recipe, every game is from the start.
struct OpeningSource {
    std::string file;
    std::optional<Recipe> recipe;
    std::optional<int> plies;  // of a file's games, or of generated ones
    bool shuffled = false;
    std::int64_t start = 1;
    std::optional<std::int64_t> count;  // after this many they begin again
};

// The openings of a match, one for each encounter as a rule. They begin again when they run out.
class Openings {
public:
    // Throws std::runtime_error for a file with any entry that cannot be played from.
    Openings(const OpeningSource& source, const Rules& rules, std::uint64_t seed,
             const client::Interruption* interruption = nullptr);

    // Generated openings are made as they are needed and not kept, so `index` must stay among the last `reach`.
    [[nodiscard]] const Game& at(std::int64_t index);
    void set_reach(std::int64_t reach) { reach_ = reach; }
    // How many there are, once that is known.
    [[nodiscard]] std::optional<std::int64_t> size() const { return size_; }
    // Differs between sources that give different openings, but not with the name of a file.
    [[nodiscard]] const std::string& identity() const { return identity_; }

private:
    void generate_next();

    OpeningSource source_;
    Rules rules_;
    std::uint64_t seed_;
    const client::Interruption* interruption_;
    std::string identity_;
    std::optional<std::int64_t> size_;
    std::vector<Game> listed_;

    std::optional<OpeningGenerator> generator_;
    std::deque<Game> generated_;
    std::int64_t reach_ = 1;
    std::int64_t made_ = 0;  // by this generator
    std::int64_t index_ = -1;
};

// Sixteen hex digits, the same on every machine.
[[nodiscard]] std::string fingerprint(std::string_view text);

}  // namespace merel::match
