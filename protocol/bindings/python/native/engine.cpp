#include <exception>
#include <limits>

#include "engine/tables/tablebase_cache.hpp"
#include "protocol/bindings/python/native/gil.hpp"
#include "protocol/bindings/python/native/module.hpp"
#include "protocol/dialects/options.hpp"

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
        : searcher_(integer_of(hash, "hash", 1, max_hash_mb)), tables_(folder.value_or(""), store_pool()) {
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
        const Game game = board;
        const SearchOptions options = options_for(game.rules(), multi_pv);
        require_unfinished(game);
        for (const Move move : root_moves) require_legal(game, move);
        Limits limits = read_limits(limit, game.position().side());
        limits.search_moves = root_moves;

        // What Python raises stops the search in the ordinary way, and is raised again when that is over.
        std::exception_ptr raised;
        const auto stop_for = [&](const std::exception_ptr& failure) {
            if (!failure || raised) return;
            raised = failure;
            stop();
        };
        const auto on_report = [&](const Report& report) {
            if (callback && !raised) stop_for(with_gil([&] { (*callback)(infos_of(report)); }));
        };
        control_.checkpoint = [&, poll = SignalPoll{}]() mutable { stop_for(poll()); };
        Report report;
        raise_if_set(without_gil([&] { report = searcher_.run(game, limits, options, control_, on_report); }));
        raise_if_set(raised);
        std::vector<TableProblem> problems =
            options.tables ? options.tables->take_problems() : std::vector<TableProblem>{};
        if (problems.empty() && report.unread_table) problems.push_back(*report.unread_table);
        warn_of(problems);
        return infos_of(report);
    }

private:
    SearchOptions options_for(const Rules& rules, nb::handle multi_pv) {
        options_.multi_pv = static_cast<int>(integer_of(multi_pv, "multipv", 1, max_moves));
        options_.tables = tables_.tables_for(rules);
        return options_;
    }

    Searcher searcher_;
    tables::TablebaseCache tables_;
    SearchOptions options_;
    SearchControl control_;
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
        .def("search", &Engine::search, "board"_a, "limit"_a, "multipv"_a, "root_moves"_a, "callback"_a.none());
}

}  // namespace merel::python
