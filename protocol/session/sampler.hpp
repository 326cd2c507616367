#pragma once

#include <cstdint>
#include <filesystem>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "engine/tables/table_id.hpp"
#include "protocol/text/result.hpp"

namespace merel {

// "5v4" or "ply13-5v6", perhaps with the rest of its file's name. `what` names it in the error.
Result<tables::TableId> parse_table_name(std::string_view text, std::string_view what, const Rules& rules);

// Draws positions, with replacement. Every arrangement of the stones is equally likely.
class Sampler {
public:
    // From the tables that are `named`, or else from all that can be probed. Throws std::runtime_error if there is no
    // table, or if one that is named cannot be probed.
    Sampler(const std::filesystem::path& folder, const Rules& rules, std::span<const tables::TableId> named,
            std::uint64_t seed);

    [[nodiscard]] Position draw();

private:
    std::vector<tables::TableId> ids_;
    std::vector<std::uint64_t> running_totals_;
    std::mt19937_64 random_;
};

}  // namespace merel
