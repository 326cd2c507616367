#pragma once

#include <functional>
#include <optional>

#include "engine/tables/format.hpp"
#include "engine/tables/problem.hpp"

namespace merel::tables {

struct VerifyOptions {
    std::filesystem::path folder;
    std::optional<std::uint32_t> sample;  // positions from each table; none for all
    std::uint64_t seed = 0;
    int threads = 1;
};

struct Verification {
    struct Disagreement {
        TableName table;
        Position example;
        std::uint64_t count = 0;
    };

    std::size_t tables = 0;
    std::uint64_t bytes = 0;
    std::uint64_t positions = 0;  // whose values were checked
    std::vector<TableProblem> problems;
    std::vector<TableName> missing;  // though another table leads to them
    std::vector<Disagreement> disagreements;

    [[nodiscard]] bool passed() const { return problems.empty() && missing.empty() && disagreements.empty(); }
};

// Called on the verifying thread; `done` rises to 1.
using OnVerifyProgress = std::function<void(TableId table, double done)>;

// Checks every file in a folder, whatever its rules, or a pocket file: all checksums, then values against their
// successors. It uses the engine's move generator and none of the solver.
[[nodiscard]] Verification verify_folder(const VerifyOptions& options, const OnVerifyProgress& on_progress = {});

}  // namespace merel::tables
