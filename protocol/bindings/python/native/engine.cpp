#include <exception>
#include <limits>

#include "engine/tables/tablebase_cache.hpp"
#include "protocol/bindings/python/native/gil.hpp"
#include "protocol/bindings/python/native/module.hpp"
#include "protocol/dialects/options.hpp"
#include "protocol/explain/coach.hpp"

namespace merel::python {
namespace {

constexpr std::int64_t largest_integer = std::numeric_limits<std::int64_t>::max();

// `limit` is a merel.Limit, which has checked its times. They are in seconds.
Limits read_limits(nb::handle limit, Side mover) {
    const auto number = [&](const char* name, std::int64_t max) {
        const nb::object value = limit.attr(name);
        return value.is_none() ? std::nullopt : std::optional{integer_of(value, name, 1, max)};
    };
    const auto time = [&](const char* name) -> std::optional<Milliseconds> {
        const auto seconds = nb::cast<std::optional<double>>(limit.attr(name));
        if (!seconds) return std::nullopt;
        return std::chrono::round<Milliseconds>(std::chrono::duration<double>{*seconds});
    };
    Limits limits;
    limits.depth = number("depth", max_depth);
    limits.nodes = number("nodes", largest_integer);
    limits.mate = number("mate", max_depth / 2);
    limits.move_time = time("time");
    const bool white = mover == Side::white;
    if (const auto remaining = time(white ? "white_clock" : "black_clock")) {
        limits.clock = {*remaining, time(white ? "white_inc" : "black_inc").value_or(Milliseconds{0}),
                        number("remaining_moves", 1000)};
    } else if (time(white ? "black_clock" : "white_clock")) {
        refuse(std::string{"the limit has no clock for "}.append(to_text(mover)).append(", who is to move"));
    }
    return limits;
}

nb::list infos_of(const Report& report) {
    nb::list infos;
    for (const Line& line : report.lines) {
        nb::dict info;
        info["depth"] = report.depth;
        info["seldepth"] = report.selective_depth;
        info["multipv"] = infos.size() + 1;
        const auto mate = is_mate(line.score) ? std::optional{mate_moves(line.score)} : std::nullopt;
        info["score"] = nb::make_tuple(line.score, mate);
        info["wdl"] = nb::make_tuple(line.wdl.win, line.wdl.draw, line.wdl.loss);
        info["exact"] = line.exact;
        info["nodes"] = report.nodes;
        info["nps"] = report.nodes_per_second();
        info["hashfull"] = report.hash_full;
        info["tbhits"] = report.table_hits;
        info["time"] = std::chrono::duration<double>{report.elapsed}.count();
        info["pv"] = nb::cast(line.pv, nb::rv_policy::copy);
        infos.append(info);
    }
    return infos;
}

// merel.Engine sees to it that only stop() is called during a search.
class Engine {
public:
    Engine(nb::handle hash, nb::handle threads, nb::handle seed, const std::optional<std::filesystem::path>& folder)
        : hash_mb_(integer_of(hash, "hash", 1, max_hash_mb)),
          searcher_(hash_mb_),
          tables_(folder.value_or(""), store_pool()) {
        options_.seed = integer_of(seed, "seed", 0, largest_integer);
        if (!searcher_.set_threads(static_cast<int>(integer_of(threads, "threads", 1, max_threads)))) {
            throw std::runtime_error{"this machine cannot give that many threads"};
        }
    }

    [[nodiscard]] std::string_view level() const { return to_text(options_.level); }
    void set_level(std::string_view name) { options_.level = or_refuse(parse_level(name, "level")); }
    [[nodiscard]] int skill() const { return options_.skill; }
    void set_skill(nb::handle skill) { options_.skill = static_cast<int>(integer_of(skill, "skill", 0, max_skill)); }
    void clear() { searcher_.clear(); }
    void stop() { control_.stop = true; }

    nb::list search(const Game& board, nb::handle limit, nb::handle multi_pv, const std::vector<Move>& root_moves,
                    const std::optional<nb::callable>& callback) {
        control_.stop = false;
        // Copies, since other threads run meanwhile.
        const Game game = board;  // NOLINT(performance-unnecessary-copy-initialization)
        const SearchOptions options = options_for(game.rules(), multi_pv);
        require_unfinished(game);
        for (const Move move : root_moves) require_legal(game, move);
        Limits limits = read_limits(limit, game.position().side());
        limits.search_moves = root_moves;

        const auto on_report = [&](const Report& report) {
            if (callback) call_python([&] { (*callback)(infos_of(report)); });
        };
        Report report;
        think([&] { report = searcher_.run(game, limits, options, control_, on_report); });
        std::vector<TableProblem> problems =
            options.tables ? options.tables->take_problems() : std::vector<TableProblem>{};
        if (problems.empty() && report.unread_table) problems.push_back(*report.unread_table);
        warn_of(problems);
        return infos_of(report);
    }

    // These three give JSON, as the protocol does. `limit` may be None.
    void review(const RecordParts& parts, nb::handle limit, nb::handle multi_pv, const nb::callable& on_row) {
        control_.stop = false;
        const Record record = record_of(parts);
        const Detail detail{
            .lines = multi_pv.is_none() ? 0 : static_cast<int>(integer_of(multi_pv, "multipv", 1, max_moves)),
            .adapts_nodes = limit.is_none()};
        coach(record, limit, [&](Analyser& analyser) {
            review_turns(record, analyser, detail, 0,
                         [&](const std::string& row) { call_python([&] { on_row(row); }); });
        });
    }

    std::string hint(const RecordParts& parts, nb::handle limit) {
        control_.stop = false;
        const Record record = record_of(parts);
        Result<std::string> row = Error{};
        coach(record, limit, [&](Analyser& analyser) { row = hint_row(record, analyser); });
        return or_refuse(row);
    }

    std::string puzzle(const Rules& rules, const std::vector<std::string>& wishes) {
        control_.stop = false;
        const auto selection =
            or_refuse(parse_puzzle_selection(std::vector<std::string_view>(wishes.begin(), wishes.end())));
        Result<std::string> row = Error{};
        think([&] { row = puzzle_row(selection, rules, tables_, control_); });
        warn_of(tables_.take_problems());
        return or_refuse(row);
    }

private:
    // Without the GIL. What Python raises stops the work in the ordinary way, and is raised again when that is over.
    void think(const std::function<void()>& work) {
        raised_ = nullptr;
        control_.checkpoint = [this, poll = SignalPoll{}]() mutable { stop_for(poll()); };
        raise_if_set(without_gil(work));
        raise_if_set(std::exchange(raised_, nullptr));
    }

    void stop_for(const std::exception_ptr& failure) {
        if (!failure || raised_) return;
        raised_ = failure;
        stop();
    }

    void call_python(const std::function<void()>& call) {
        if (!raised_) stop_for(with_gil(call));
    }

    void coach(const Record& record, nb::handle limit, const std::function<void(Analyser&)>& work) {
        const Limits limits = limit.is_none() ? Limits{.nodes = default_analysis_nodes}
                                              : read_limits(limit, record.game.position().side());
        think([&] {
            Analyser analyser{limits, hash_mb_, tables_, &control_};
            work(analyser);
        });
        warn_of(tables_.take_problems());
    }

    SearchOptions options_for(const Rules& rules, nb::handle multi_pv) {
        options_.multi_pv = static_cast<int>(integer_of(multi_pv, "multipv", 1, max_moves));
        options_.tables = tables_.tables_for(rules);
        return options_;
    }

    std::size_t hash_mb_;
    Searcher searcher_;
    tables::TablebaseCache tables_;
    SearchOptions options_;
    SearchControl control_;
    std::exception_ptr raised_;
};

}  // namespace

void bind_engine(nb::module_& module) {
    nb::class_<Engine>(module, "Searcher")
        .def(nb::init<nb::handle, nb::handle, nb::handle, std::optional<std::filesystem::path>>(), "hash"_a,
             "threads"_a, "seed"_a, "folder"_a.none())
        .def_prop_rw("level", &Engine::level, &Engine::set_level)
        .def_prop_rw("skill", &Engine::skill, &Engine::set_skill)
        .def("clear", &Engine::clear)
        .def("stop", &Engine::stop)
        .def("review", &Engine::review, "parts"_a, "limit"_a.none(), "multipv"_a.none(), "on_row"_a)
        .def("hint", &Engine::hint, "parts"_a, "limit"_a.none())
        .def("puzzle", &Engine::puzzle, "rules"_a, "wishes"_a)
        .def("search", &Engine::search, "board"_a, "limit"_a, "multipv"_a, "root_moves"_a, "callback"_a.none());
}

}  // namespace merel::python
