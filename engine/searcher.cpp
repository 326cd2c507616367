#include "engine/searcher.hpp"

#include <new>

#include "engine/book/book_search.hpp"
#include "engine/levels/levels.hpp"
#include "engine/perfect/perfect.hpp"
#include "engine/perfect/solved_root.hpp"
#include "engine/search/thread_pool.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/sources.hpp"

namespace merel {
namespace {

// Scripts ask for any depth where they know that the tables will answer.
constexpr std::uint64_t most_nodes_when_solved = 5'000'000;

int stones_in_play(const Position& position) { return position.total(Side::white) + position.total(Side::black); }

// The files come first, since they may have distances.
std::optional<SolvedRoot> solve_root(Job& job, const TableSources& sources) {
    std::optional<SolvedRoot> root =
        sources.files() != nullptr ? SolvedRoot::find(job, *sources.files()) : std::nullopt;
    const bool is_settled = root && std::ranges::none_of(root->shown(), &SolvedRoot::Turn::is_open) && !root->is_open();
    if (is_settled || stones_in_play(job.game.position()) > sources.built_in_stones()) return root;
    std::optional<SolvedRoot> ending = SolvedRoot::find(job, *sources.built_in());
    return ending ? ending : root;
}

// A turn that cannot be wrong, from built-in endings that are not exact; see exact_built_in_stones(). It may be none.
Move advice(Job& job, const TableSources& sources) {
    if (sources.built_in() == nullptr || job.game.rules().max_plies > 0 ||
        stones_in_play(job.game.position()) > tables::built_in_stones_for(job.game.rules()))
        return {};
    const std::optional<Report> report = play_perfectly(job, *sources.built_in());
    // What seems lost may have a draw that only the search can find.
    return report && report->lines.front().score >= draw_score ? report->best_move() : Move{};
}

}  // namespace

struct Searcher::State {
    std::unique_ptr<TranspositionTable> table;
    ThreadPool threads;
    TableSources sources;
    Rules rules;

    Report play_best(const Game& game, Limits limits, const SearchOptions& options, const SearchControl& control,
                     const OnReport& on_report) {
        limits.start = limits.start.value_or(std::chrono::steady_clock::now());
        // Stored turns and scores hold under one set of rules, and a search for mate trusts no pruned result.
        if (game.rules() != rules || limits.mate) table->clear();
        rules = game.rules();
        sources.prepare(rules, options.tables.get(), options.store_pool.get(), options.built_in_endings);
        const tables::MissWatch watch{sources.files()};
        Report report = choose(game, limits, options, control, on_report);
        report.unread_table = watch.miss();
        return report;
    }

    Report choose(const Game& game, Limits& limits, const SearchOptions& options, const SearchControl& control,
                  const OnReport& on_report) {
        Job job{game, limits, options, control, *table};
        const TableSources built_in = sources.without_files();
        if (const std::optional<SolvedRoot> root = solve_root(job, sources)) {
            if (!root->is_open() && !limits.nodes && !limits.move_time && !limits.clock && !limits.infinite) {
                limits.nodes = most_nodes_when_solved;
            }
            // Where every turn keeps the result, probing the files would only lure the winner into giving stones away.
            job.solved = limits.mate ? nullptr : &built_in;
            return search_solved_root(job, *root, threads, on_report);
        }
        if (!limits.mate && options.multi_pv <= 1) {
            if (const Move move = advice(job, sources); !move.is_none()) limits.search_moves = {move};
        }
        const bool has_pocket = sources.files() != nullptr && sources.files()->is_pocket();
        job.solved = limits.mate ? nullptr : has_pocket ? &built_in : &sources;
        if (options.built_in_openings && !limits.mate && tables::has_built_in_openings(rules)) {
            if (stones_placed(game.position(), rules.variant) < tables::built_in_plies) {
                const std::optional<SolvedRoot> root = SolvedRoot::find(job, *sources.openings());
                if (root) return search_opening(job, *root, threads, on_report);
            }
            if (std::optional<Report> report = book::search(job, threads, on_report)) return std::move(*report);
        }
        return threads.search(job, on_report);
    }
};

Searcher::Searcher(std::size_t hash_mb) : state_(std::make_unique<State>()) {
    state_->table = std::make_unique<TranspositionTable>(hash_mb);
}

Searcher::~Searcher() = default;

bool Searcher::set_hash(std::size_t megabytes) {
    try {
        state_->table = std::make_unique<TranspositionTable>(megabytes);
        if (state_->threads.size() > 1) state_->table->claim_pages();
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

bool Searcher::set_threads(int threads) {
    const bool was_alone = state_->threads.size() == 1;
    if (!state_->threads.resize(threads)) return false;
    if (was_alone && threads > 1) state_->table->claim_pages();
    return true;
}

void Searcher::clear() { state_->table->clear(); }

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options, const SearchControl& control,
                     const OnReport& on_report) {
    if (game.outcome()) return {};
    Report report = options.level != Level::max ? play_at_level(game, limits, options)
                    : options.skill < max_skill ? play_with_skill(game, limits, options)
                                                : state_->play_best(game, limits, options, control, on_report);
    if (on_report) on_report(report);
    return report;
}

Report Searcher::run(const Game& game, const Limits& limits, const SearchOptions& options) {
    return run(game, limits, options, SearchControl{});
}

}  // namespace merel
