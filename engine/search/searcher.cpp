#include "engine/search/searcher.hpp"

#include <new>
#include <vector>

#include "engine/search/helper_thread.hpp"
#include "engine/search/levels.hpp"

namespace merel {

class Searcher::Team {
public:
    explicit Team(std::size_t hash_mb) : table(std::make_unique<TranspositionTable>(hash_mb)) {}

    void forget() {
        table->clear();
        leader_.forget();
        for (const auto& helper : helpers) helper->work().forget();
    }

    // Lazy SMP: every thread searches the root, and the deepest finished result is played.
    Report search(const Game& game, const Limits& limits, const SearchOptions& options, const SearchControl& control,
                  const OnReport& on_report) {
        // Stored turns and scores hold under one set of rules, and a search for mate trusts no pruned result.
        if (game.rules() != rules_ || limits.mate) table->clear();
        rules_ = game.rules();
        table->begin_search();

        Job job{game, limits, options, control, *table};
        for (const auto& helper : helpers) helper->start(job);
        try {
            leader_.run(job, 0, on_report);
        } catch (...) {
            gather(job);
            throw;
        }
        const auto took_part = gather(job);
        Report best = leader_.report(job);
        for (const Deepening* helper : took_part) {
            if (options.multi_pv > 1 || limits.mate || is_decisive(best.lines.front().score)) break;
            if (Report other = helper->report(job); other.depth > best.depth) best = std::move(other);
        }
        return best;
    }

    std::unique_ptr<TranspositionTable> table;
    std::vector<std::unique_ptr<HelperThread>> helpers;

private:
    std::vector<const Deepening*> gather(Job& job) {
        job.over = true;
        std::vector<const Deepening*> took_part;
        for (const auto& helper : helpers) {
            if (helper->finish()) took_part.push_back(&helper->work());
        }
        return took_part;
    }

    Deepening leader_;
    Rules rules_;
};

Searcher::Searcher(std::size_t hash_mb) : team_(std::make_unique<Team>(hash_mb)) {}

Searcher::~Searcher() = default;

bool Searcher::set_hash(std::size_t megabytes) {
    try {
        team_->table = std::make_unique<TranspositionTable>(megabytes);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

bool Searcher::set_threads(int threads) {
    if (threads < 1) return false;
    auto& helpers = team_->helpers;
    const std::size_t before = helpers.size();
    const auto wanted = static_cast<std::size_t>(threads - 1);
    try {
        while (helpers.size() < wanted) helpers.push_back(std::make_unique<HelperThread>(helpers.size() + 1));
    } catch (const std::exception&) {
        helpers.resize(before);
        return false;
    }
    helpers.resize(wanted);
    return true;
}

void Searcher::clear() { team_->forget(); }

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options, const SearchControl& control,
                     const OnReport& on_report) {
    if (game.outcome()) return {};
    Report report = options.level == Level::max ? team_->search(game, limits, options, control, on_report)
                                                : play_at_level(game, limits, options);
    if (on_report) on_report(report);
    return report;
}

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options) {
    return run(game, limits, options, SearchControl{});
}

}  // namespace merel
