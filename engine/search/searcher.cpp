#include "engine/search/searcher.hpp"

#include <new>
#include <vector>

#include "engine/search/helper_thread.hpp"
#include "engine/search/levels.hpp"
#include "engine/search/table_sources.hpp"

namespace merel {
namespace {

// A solved root is searched for a mate in so many moves with so many nodes, once the loser is down to so many stones.
constexpr int short_mate_moves = 8;
constexpr std::uint64_t short_mate_nodes = 15'000;
constexpr int short_mate_stones = 5;

// Of a won or lost line from the tables.
int plies_to_mill(Score score) { return (is_mate(score) ? mate_score : table_win_score) - std::abs(score); }

struct Request {
    const Game& game;
    const SearchOptions& options;
    const SearchControl& control;
};

}  // namespace

class Searcher::Team {
public:
    explicit Team(std::size_t hash_mb) : table(std::make_unique<TranspositionTable>(hash_mb)) {}

    Report choose(const Request& request, Limits limits, const OnReport& on_report) {
        limits.start = limits.start.value_or(std::chrono::steady_clock::now());
        // Stored turns and scores hold under one set of rules, and a search for mate trusts no pruned result.
        if (request.game.rules() != rules_ || limits.mate) table->clear();
        rules_ = request.game.rules();
        sources_.prepare(rules_, request.options);

        Job job = job_for(request, limits);
        if (std::optional<Report> solved = sources_.answer(job)) return with_mate(request, limits, *std::move(solved));
        if (!limits.mate && request.options.multi_pv <= 1) {
            if (const Move advice = sources_.advice(job); !advice.is_none()) limits.search_moves = {advice};
        }
        job.solved = limits.mate ? nullptr : &sources_;
        return search(job, on_report);
    }

    std::unique_ptr<TranspositionTable> table;
    std::vector<std::unique_ptr<HelperThread>> helpers;

private:
    Job job_for(const Request& request, const Limits& limits) {
        return {request.game, limits, request.options, request.control, *table};
    }

    // The tables count plies to the next mill. A short search may see the end of the game beyond it.
    Report with_mate(const Request& request, Limits limits, Report solved) {
        const Score score = solved.lines.front().score;
        const Position& position = request.game.position();
        if (!is_decisive(score) || is_mate(score) || solved.lines.size() > 1) return solved;
        // A mate may put off the next mill. Not the second time round, so that the two aims cannot make a cycle.
        const bool may_stray = score > 0 && (limits.mate || request.game.occurrences(position) == 1);
        if (!limits.mate) {
            if (position.total(score > 0 ? other(position.side()) : position.side()) > short_mate_stones) return solved;
            limits.mate = short_mate_moves;
            limits.nodes = std::min(limits.nodes.value_or(short_mate_nodes), short_mate_nodes);
        }
        if ((plies_to_mill(score) + 1) / 2 > *limits.mate) return solved;

        table->clear();  // an earlier search's mate may lead through a position that has since occurred twice
        Job job = job_for(request, limits);
        Line found = search(job, {}).lines.front();
        if (is_mate(found.score)) {
            limits.search_moves = {found.pv.front()};
            Job check = job_for(request, limits);
            const std::optional<Report> by_tables = sources_.answer(check);
            const Score judged = by_tables ? by_tables->lines.front().score : draw_score;
            found.exact = is_decisive(judged) && (judged > 0) == (score > 0) && (found.score > 0) == (score > 0);
            if (found.exact && (may_stray || plies_to_mill(judged) == plies_to_mill(score))) {
                solved.selective_depth = std::max(solved.selective_depth, static_cast<int>(found.pv.size()));
                solved.lines.front() = std::move(found);
            }
        }
        solved.nodes += job.nodes;
        solved.elapsed = job.elapsed();
        return solved;
    }

    // Lazy SMP: every thread searches the root, and the deepest finished result is played.
    Report search(Job& job, const OnReport& on_report) {
        table->begin_search();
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
            if (job.options.multi_pv > 1 || job.limits.mate || is_decisive(best.lines.front().score)) break;
            if (Report other = helper->report(job); other.depth > best.depth) best = std::move(other);
        }
        best.failed_helpers = job.failed_helpers;
        return best;
    }

    std::vector<const Deepening*> gather(Job& job) {
        job.over = true;
        std::vector<const Deepening*> took_part;
        for (const auto& helper : helpers) {
            if (helper->finish()) took_part.push_back(&helper->work());
        }
        return took_part;
    }

    Deepening leader_;
    TableSources sources_;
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

void Searcher::clear() { team_->table->clear(); }

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options, const SearchControl& control,
                     const OnReport& on_report) {
    if (game.outcome()) return {};
    Report report = options.level == Level::max ? team_->choose({game, options, control}, limits, on_report)
                                                : play_at_level(game, limits, options);
    if (on_report) on_report(report);
    return report;
}

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options) {
    return run(game, limits, options, SearchControl{});
}

}  // namespace merel
