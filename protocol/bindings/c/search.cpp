#include "engine/searcher.hpp"
#include "protocol/bindings/c/boundary.hpp"
#include "protocol/dialects/options.hpp"
#include "protocol/session/table_folder.hpp"

using namespace merel;
using namespace merel::c;

static_assert(MEREL_MAX_SKILL == max_skill);

struct merel_searcher {
    explicit merel_searcher(std::size_t hash_mb) : searcher(hash_mb) {}
    Searcher searcher;
    std::atomic<bool> searching{false};
};

struct merel_stop {
    std::atomic<bool> requested{false};
};

namespace {

// Keeps a callback, or another thread, from a searcher that is in the middle of a search.
class Searching {
public:
    explicit Searching(merel_searcher& searcher) : flag_(searcher.searching) {
        if (flag_.exchange(true)) throw Failure{"the searcher is already searching; use another one"};
    }
    ~Searching() { flag_ = false; }
    Searching(const Searching&) = delete;
    Searching& operator=(const Searching&) = delete;

private:
    std::atomic<bool>& flag_;
};

Limits search_limits(const merel_search_options& given) {
    if (std::min<std::int64_t>({given.depth, given.move_time_ms, given.clock_ms, given.increment_ms, given.multi_pv}) <
        0) {
        throw Failure{"a limit, a time or multi_pv is negative"};
    }
    Limits limits;
    if (given.depth != 0) limits.depth = given.depth;
    if (given.nodes != 0) limits.nodes = given.nodes;
    if (given.move_time_ms != 0) limits.move_time = Milliseconds{given.move_time_ms};
    if (given.clock_ms != 0) limits.clock = GameClock{Milliseconds{given.clock_ms}, Milliseconds{given.increment_ms}};
    if (!limits.depth && !limits.nodes && !limits.move_time && !limits.clock && given.stop == nullptr) {
        limits.move_time = std::chrono::seconds{1};
    }
    return limits;
}

// Zeroed options must mean full strength, so a skill of 0 needs a level to announce it.
int skill_of(const merel_search_options& given) {
    if (given.level == MEREL_SKILL) {
        return static_cast<int>(accepted(parse_integer(std::to_string(given.skill), "skill", 0, max_skill)));
    }
    if (given.skill != 0) throw Failure{"a skill needs the level MEREL_SKILL"};
    return max_skill;
}

SearchOptions search_options(const merel_search_options& given, const Game& game) {
    constexpr std::array levels{Level::max, Level::easy, Level::medium, Level::hard, Level::max};
    if (static_cast<std::size_t>(given.level) >= levels.size()) throw Failure{"level is no merel_level"};
    return {.multi_pv = std::max(given.multi_pv, 1),
            .level = levels[given.level],
            .seed = given.seed,
            .tables = given.tables != nullptr ? tables_for(game, *given.tables) : nullptr,
            .skill = skill_of(given)};
}

merel_line line_of(const Report& report, std::size_t index) {
    merel_line converted{.rank = static_cast<int>(index) + 1,
                         .depth = report.depth,
                         .nodes = report.nodes,
                         .time_ms = static_cast<std::uint64_t>(report.elapsed / Milliseconds{1})};
    if (index >= report.lines.size()) return converted;
    const Line& line = report.lines[index];
    converted.score = line.score;
    converted.mate = is_mate(line.score) ? mate_moves(line.score) : 0;
    converted.exact = line.exact;
    converted.pv_length = std::min<std::size_t>(line.pv.size(), MEREL_MAX_PV);
    std::ranges::transform(std::span{line.pv}.first(converted.pv_length), converted.pv, to_c);
    return converted;
}

}  // namespace

merel_stop* merel_stop_new(merel_error* error) {
    return guarded_new(error, [] { return new merel_stop; });
}

void merel_stop_request(merel_stop* stop) {
    if (stop != nullptr) stop->requested = true;
}

void merel_stop_free(merel_stop* stop) { delete stop; }

merel_searcher* merel_searcher_new(size_t hash_mb, int threads, merel_error* error) {
    return guarded_new(error, [&] {
        if (threads < 0 || threads > max_threads)
            throw Failure{"threads must be from 0 to " + std::to_string(max_threads)};
        auto made = std::make_unique<merel_searcher>(hash_mb != 0 ? hash_mb : Searcher::default_hash_mb);
        if (!made->searcher.set_threads(std::max(threads, 1)))
            throw Failure{"the machine cannot give that many threads", MEREL_FAILED};
        return made.release();
    });
}

void merel_searcher_free(merel_searcher* searcher) { delete searcher; }

void merel_searcher_clear(merel_searcher* searcher) {
    if (searcher != nullptr && !searcher->searching) searcher->searcher.clear();
}

merel_status merel_search(merel_searcher* searcher, const merel_game* game, const merel_search_options* options,
                          merel_line* best, merel_error* error) {
    std::string warning;
    const merel_status status = guarded(error, [&] {
        const merel_search_options given = options != nullptr ? *options : merel_search_options{};
        const Game played = required(game, "game").game;  // the callback may change the caller's
        merel_line& result = required(best, "best");
        SearchControl control;
        control.checkpoint = [&] {
            if (given.stop != nullptr && given.stop->requested) control.stop = true;
        };
        control.checkpoint();
        const auto on_report = [&](const Report& report) {
            for (std::size_t index = 0; given.on_line != nullptr && index < report.lines.size(); ++index) {
                const merel_line line = line_of(report, index);
                if (given.on_line(&line, given.context) != 0) control.stop = true;
            }
        };
        const Searching searching{required(searcher, "searcher")};
        const Report report =
            searcher->searcher.run(played, search_limits(given), search_options(given, played), control, on_report);
        if (report.unread_table) warning = to_text(*report.unread_table);
        result = line_of(report, 0);
    });
    if (error != nullptr && status == MEREL_OK) copy_text(warning, error->message);
    return status;
}
