#pragma once

#include <functional>

#include "engine/tables/problem.hpp"
#include "engine/tables/solver/output_folder.hpp"
#include "engine/tables/solver/plan.hpp"
#include "engine/tables/solver/schedule.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {

struct SolveOptions {
    std::filesystem::path folder;
    Rules rules;
    std::optional<int> max_stones;  // only the endings: both hands empty, and at most so many stones
    bool keep_all = false;          // also the tables that a probe can search across
    int threads = 1;
    Kernel kernel = best_kernel();
    int horizon = max_horizon;          // tests lower it, to reach long results in small tables
    bool distances = false;             // the distance tables too, after the others
    int zstd_level = quick_zstd_level;  // of all but those
};

// What the solver cannot write.
enum class Unsolvable : std::uint8_t {
    distances_with_bans,    // nearly every ban changes a distance, so each would need a search
    hands_with_two_limits,  // in Lasker Morris a player would choose when the shorter limit begins to count placements
};
[[nodiscard]] std::optional<Unsolvable> find_unsolvable(const SolveOptions& options);

// `done` rises to 1, roughly in step with the time taken. An exception ends the solve.
using OnSolveProgress = std::function<void(TableId table, double done)>;

// Writes the tables that a folder lacks. Throws FolderBusy, std::system_error, std::bad_alloc, and TableError if a
// table is damaged while it runs.
class Solver {
public:
    // Takes the folder for itself, and checks what is there already. Throws std::invalid_argument if it is unsolvable.
    explicit Solver(SolveOptions options);

    [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
    // Files that run() will replace.
    [[nodiscard]] const std::vector<TableProblem>& problems() const { return problems_; }
    // Upper estimates, in bytes.
    [[nodiscard]] std::uint64_t memory_needed() const;
    [[nodiscard]] std::uint64_t disk_needed() const;

    // Leaves out the stages of more stones than these, hands included, as an interruption would.
    void stop_after(int stones);
    void run(const OnSolveProgress& on_progress = {});

private:
    [[nodiscard]] bool is_sound(const TableName& name);

    SolveOptions options_;
    OutputFolder folder_;
    std::vector<TableProblem> problems_;
    std::vector<Stage> stages_;
};

}  // namespace merel::tables
