#include "engine/tables/verify.hpp"

#include <algorithm>
#include <random>

#include "engine/pocket/pocket_file.hpp"
#include "engine/tables/distances.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/parallel.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/storage_policy.hpp"

namespace merel::tables {
namespace {

class Verifier {
public:
    Verifier(const VerifyOptions& options, const OnVerifyProgress& on_progress)
        : options_(options), on_progress_(on_progress), listing_(options.folder), names_(listing_.all()) {}

    Verification run() {
        result_.problems = listing_.problems;
        std::vector<TableName> sound = listing_.is_pocket ? check_pocket() : std::vector<TableName>{};
        result_.tables = sound.size() + names_.size();
        for (const TableName& name : names_) {
            if (check_file(name)) sound.push_back(name);
            find_missing_after(name);
        }
        for (const TableName& name : sound) total_ += positions_in(TableIndex{name.id});
        for (const TableName& name : sound) check_values(name);
        return std::move(result_);
    }

private:
    std::vector<TableName> check_pocket() {
        try {
            const pocket::PocketFile file{pocket::Source::of_file(options_.folder)};
            file.check_shards();
            result_.bytes = file.header().file_size;
            return file.table_names();
        } catch (const TableError& error) {
            result_.problems.push_back(error.problem);
            return {};
        }
    }

    bool check_file(const TableName& name) {
        if (on_progress_) on_progress_(name.id, 0);
        try {
            const TableFile file{options_.folder / name.file_name(), name};
            file.check_pages();
            result_.bytes += file.header().file_size;
            return true;
        } catch (const TableError& error) {
            result_.problems.push_back(error.problem);
            return false;
        }
    }

    void find_missing_after(const TableName& from) {
        for (const TableId id : from.id.successors(from.rules)) {
            const TableName name{id, from.rules, from.metric};
            if (std::ranges::count(names_, name) > 0) continue;
            if (!is_essential(id)) {
                find_missing_after(name);
            } else if (std::ranges::count(result_.missing, name) == 0) {
                result_.missing.push_back(name);
            }
        }
    }

    [[nodiscard]] std::uint32_t positions_in(const TableIndex& index) const {
        return std::min(options_.sample.value_or(index.size()), index.size());
    }

    std::optional<bool> agrees_with_successors(Metric metric, const Position& position) {
        return metric == Metric::mill ? Resolver{*store_}.agrees_with_successors(position)
                                      : distance_agrees_with_successors(*store_, position);
    }

    void check_values(const TableName& name) {
        if (!store_ || store_->rules() != name.rules) store_.emplace(options_.folder, name.rules);
        const TableIndex index{name.id};
        const std::uint64_t positions = positions_in(index);
        const std::uint64_t per_item = std::clamp<std::uint64_t>(positions / 64, 1, page_entries);
        std::atomic<std::uint64_t> checked{0};
        std::mutex mutex;
        Verification::Disagreement wrong{name};
        parallel_for((positions + per_item - 1) / per_item, options_.threads, [&](std::size_t item, int worker) {
            std::minstd_rand random{static_cast<std::uint32_t>(options_.seed + item * 0x9E3779B9)};
            std::uint64_t known = 0;
            for (std::uint64_t number = item * per_item; number < std::min(positions, (item + 1) * per_item);
                 ++number) {
                // One from each of so many equal stretches; with as many stretches as entries, that is every entry.
                const std::uint64_t start = number * index.size() / positions;
                const std::uint64_t length = (number + 1) * index.size() / positions - start;
                const auto position = index.position_at(static_cast<std::uint32_t>(start + random() % length));
                // Unknown means a missing or damaged table, which is reported as such, or one that pocket tables leave
                // out.
                const auto agrees = position ? agrees_with_successors(name.metric, *position) : std::nullopt;
                if (!agrees) continue;
                ++known;
                if (*agrees) continue;
                const std::lock_guard lock{mutex};
                if (wrong.count++ == 0) wrong.example = *position;
            }
            checked += known;
            if (worker == 0 && on_progress_)
                on_progress_(name.id, static_cast<double>(done_ + item * per_item) / total_);
        });
        done_ += positions;
        result_.positions += checked;
        if (wrong.count > 0) result_.disagreements.push_back(wrong);
        for (const TableProblem& problem : store_->take_problems()) {
            const bool is_news = problem.fault != TableFault::other_rules &&
                                 std::ranges::count(result_.problems, problem.path, &TableProblem::path) == 0;
            if (is_news) result_.problems.push_back(problem);
        }
    }

    const VerifyOptions& options_;
    const OnVerifyProgress& on_progress_;
    FolderListing listing_;
    std::vector<TableName> names_;
    std::optional<Store> store_;
    std::uint64_t done_ = 0;
    std::uint64_t total_ = 0;
    Verification result_;
};

}  // namespace

Verification verify_folder(const VerifyOptions& options, const OnVerifyProgress& on_progress) {
    return Verifier{options, on_progress}.run();
}

}  // namespace merel::tables
