#pragma once

#include <filesystem>
#include <random>
#include <vector>

#include "engine/tables/table_id.hpp"
#include "tools/cli/flags.hpp"

namespace merel::probe {

// The tables that --from names, or else all whose positions can be probed with this folder and the built-in endings.
// They come in a fixed order. Throws if there is none, or if one that is named cannot be probed.
[[nodiscard]] std::vector<tables::TableId> tables_to_sample(const Flags& flags, const std::filesystem::path& folder,
                                                            const Rules& rules);

// Draws positions, with replacement. Every arrangement of the stones in every table is equally likely.
// People publish seeds, so the same tables and seed must give the same positions everywhere and in every release.
class Sampler {
public:
    Sampler(std::vector<tables::TableId> ids, std::uint64_t seed);

    [[nodiscard]] Position next();

private:
    // Not uniform_int_distribution, which differs between standard libraries.
    [[nodiscard]] std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

    std::vector<tables::TableId> ids_;
    std::vector<std::uint64_t> running_totals_;  // of their arrangements
    std::mt19937_64 random_;
};

}  // namespace merel::probe
