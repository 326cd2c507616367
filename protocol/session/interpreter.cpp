#include "protocol/session/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <utility>

#include "engine/search/time_budget.hpp"
#include "engine/tables/tablebase.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/state.hpp"
#include "protocol/session/replies.hpp"
#include "protocol/session/version.hpp"

namespace merel {
namespace {

Error line_too_long(const Request& request, std::size_t limit) {
    return {fmt::format("the line {} is too long; a line has at most {} bytes", quote(request.line), limit)};
}

Milliseconds default_move_time(const Settings& settings) {
    if (settings.move_time_ms > 0) return Milliseconds{settings.move_time_ms};
    return std::chrono::seconds{std::max<std::int64_t>(settings.move_time_s, 1)};
}

// So that `fen <position>` or `undo 2` does not seem to have worked.
bool takes_no_words(Verb verb) {
    return verb == Verb::moves || verb == Verb::status || verb == Verb::fen || verb == Verb::probe ||
           verb == Verb::diagram || verb == Verb::eval || verb == Verb::undo || verb == Verb::state;
}

}  // namespace

Interpreter::Interpreter(SessionConfig config, std::function<void(const std::string&)> write)
    : config_(std::move(config)), write_(std::move(write)) {
    defaults_.hash_mb = std::min(defaults_.hash_mb, config_.hash_limit_mb);
    defaults_.table_path = config_.table_path;
    settings_ = defaults_;
    adopt(config_.dialect != nullptr ? *config_.dialect : uci_dialect);
    for (const std::string& preset : config_.presets) {
        const Reply reply = set_option(split_words(preset));
        if (!reply) throw std::invalid_argument{reply.error().message};
        say(*reply);
    }
    defaults_ = settings_;
}

std::optional<Task> Interpreter::execute(const Request& request) {
    if (request.verb == Verb::go) {
        auto task = go(request);
        if (task) return std::move(*task);
        say(error_line(task.error().message));
        write_(std::string{no_best_move});
        return std::nullopt;
    }
    // A server's other clients must not wait for the disk.
    if (request.verb == Verb::probe && config_.remote && split_words(request.line).size() == 1) return probe();
    const Reply reply = answer(request);
    if (request.verb == Verb::position) position_refused_ = !reply;
    say(reply ? *reply : error_line(reply.error().message));
    return std::nullopt;
}

void Interpreter::release_memory() {
    searcher_.reset();
    tables_.reset();
}

Interpreter::Reply Interpreter::answer(const Request& request) {
    if (request.too_long) return line_too_long(request, config_.max_line_bytes);
    if (request.verb == Verb::unknown) return unknown_command(request.line);
    const auto line = split_words(request.line);
    const Words words = Words{line}.subspan(1);
    if (takes_no_words(request.verb) && !words.empty()) {
        return Error{fmt::format("{} takes nothing after it, not {}", to_lower(line.front()), quote(text_of(words)))};
    }
    switch (request.verb) {
        case Verb::greeting: return greet(line.front());
        case Verb::is_ready: return std::string{"readyok\n"};
        case Verb::new_game: start_new_game(); break;
        case Verb::set_option: return set_option(words);
        case Verb::position: return set_position(words);
        case Verb::move: return move(words);
        case Verb::state: return to_state_json(refereed_game()) + '\n';
        case Verb::undo: return undo();
        case Verb::query: return query_reply(words, refereed_game(), position_refused_);
        case Verb::moves: return moves_reply({refereed_game(), state_.pending}, dialect_->split_captures);
        case Verb::status: return status_reply(refereed_game());
        case Verb::fen: return fen_reply(state_);
        case Verb::diagram: return diagram_reply({refereed_game(), state_.pending});
        case Verb::eval: return eval_reply(state_.game);
        case Verb::probe: return probe().run({}, {});
        case Verb::help: return help_reply();
        // With no search running these mean nothing, or they never come here.
        case Verb::stop:
        case Verb::ponder_hit:
        case Verb::quit:
        case Verb::go:
        case Verb::unknown:
        case Verb::nothing: break;
    }
    return std::string{};
}

void Interpreter::say(std::string text) {
    if (dialect_->finds_bestmove_anywhere) {
        for (auto at = text.find("bestmove"); at != std::string::npos; at = text.find("bestmove", at)) {
            text.insert(at + std::string_view{"best"}.size(), "-");
        }
    }
    if (!text.empty()) write_(text);
}

Interpreter::Reply Interpreter::greet(std::string_view greeting) {
    if (to_lower(greeting) != dialect_->greeting) {
        if (greeted_ || config_.dialect != nullptr) {
            return Error{fmt::format("{} cannot change the dialect; this session speaks {} and answers to {}",
                                     quote(greeting), dialect_->name, dialect_->greeting)};
        }
        adopt(**find_dialect(greeting));
    }
    greeted_ = true;
    std::string reply = fmt::format("id name Merel {}\nid author the Merel developers\n", version());
    for (const Option& option : options_) {
        const bool hidden = !option.is_listed() || (option.is<Option::Folder>() && config_.remote);
        if (!hidden) reply += describe(option, defaults_) + '\n';
    }
    return reply.append(dialect_->greeting).append("ok\n");
}

void Interpreter::adopt(const Dialect& dialect) {
    dialect_ = &dialect;
    options_.assign(common_options().begin(), common_options().end());
    options_.insert(options_.end(), dialect.options.begin(), dialect.options.end());
    for (Option& option : options_) {
        auto* spin = std::get_if<Option::Spin>(&option.kind);
        if (spin != nullptr && spin->field == &Settings::hash_mb) spin->max = config_.hash_limit_mb;
        if (spin != nullptr && spin->field == &Settings::threads) spin->max = config_.thread_limit;
    }
    const auto change_default = [this](std::string_view name, auto field, auto value) {
        if (!chosen_.contains(name)) settings_.*field = defaults_.*field = value;
    };
    change_default(no_mill_rule.name, &Settings::no_mill_limit, dialect.rules.no_mill_limit);
    change_default(placements_rule.name, &Settings::count_placements, dialect.rules.count_placements);
    if (const auto time = dialect.move_overhead)
        change_default("Move Overhead", &Settings::move_overhead_ms, time->count());
    state_ = with_rules(state_, settings_.rules());
    clear_hash();
}

Interpreter::Reply Interpreter::set_option(Words words) {
    if (config_.dialect == nullptr && dialect_ == &uci_dialect && is_sanmill_harness_option(words)) {
        adopt(sanmill_dialect);
        say("info string that option is Sanmill's, so from here on this session speaks Sanmill's dialect\n");
    }
    const auto assignment = find_assignment(words, options_);
    if (!assignment) return assignment.error();
    if (assignment->option->is<Option::Folder>() && config_.remote) {
        return Error{"a client cannot name a path on the server; its operator chooses the tables"};
    }
    if (assignment->option->is<Option::ClearHash>()) clear_hash();

    Settings wanted = settings_;
    if (auto fault = assign(*assignment, wanted)) return *fault;
    if (auto fault = apply(wanted)) return *fault;
    chosen_.insert(assignment->option->name);
    // The wish is remembered, or `go` would answer for the wrong game.
    if (auto fault = settings_.sanmill_rules.check(assignment->option->name)) return *fault;
    if (assignment->option->is<Option::Folder>()) return forget_tables();
    return std::string{};
}

// Also when the folder is the same, so that setting it again picks up tables that were solved meanwhile.
std::string Interpreter::forget_tables() {
    tables_.reset();
    clear_hash();
    const std::string& folder = settings_.table_path;
    std::error_code ignored;
    if (folder.empty() || folder == defaults_.table_path || std::filesystem::is_directory(folder, ignored)) return {};
    return fmt::format("info string TablePath {} is not a folder, so there are no tables to use\n", quote(folder));
}

std::optional<Error> Interpreter::apply(const Settings& wanted) {
    if (wanted.hash_mb != settings_.hash_mb || wanted.threads != settings_.threads) {
        // The smaller of the two, since a small container may have no room for the default.
        const auto engine = searcher(std::min(wanted.hash_mb, settings_.hash_mb));
        if (!engine) return engine.error();
        if (wanted.hash_mb != settings_.hash_mb && !(*engine)->set_hash(wanted.hash_mb)) {
            return Error{fmt::format("this machine cannot give a Hash of {} MB; it stays at {}", wanted.hash_mb,
                                     settings_.hash_mb)};
        }
        if (wanted.threads != settings_.threads && !(*engine)->set_threads(static_cast<int>(wanted.threads))) {
            return Error{
                fmt::format("this machine cannot give {} Threads; it stays at {}", wanted.threads, settings_.threads)};
        }
    }
    if (wanted.rules() != settings_.rules()) {
        state_ = with_rules(state_, wanted.rules());
        clear_hash();
    }
    settings_ = wanted;
    return std::nullopt;
}

std::optional<Error> Interpreter::check_game() const {
    const auto rules = settings_.sanmill_rules.apply_to(settings_.rules());
    return rules ? std::nullopt : std::optional{rules.error()};
}

Interpreter::Reply Interpreter::set_position(Words words) {
    if (auto fault = check_game()) return *fault;
    auto state = parse_game_state(words, settings_.rules(), dialect_->split_captures);
    if (!state) return state.error();
    state_ = std::move(*state);
    return std::string{};
}

Interpreter::Reply Interpreter::move(Words words) {
    if (auto fault = check_game()) return *fault;
    if (position_refused_) return Error{"the last position was refused, so there is none to move in; send another"};
    if (auto fault = check_not_over(refereed_game())) return *fault;
    if (auto fault = play_turn(words, state_, dialect_->split_captures)) return *fault;
    return std::string{};
}

Interpreter::Reply Interpreter::undo() {
    const bool undone = !std::exchange(state_.pending, {}).is_none() || state_.game.undo();
    if (!undone) return Error{"there is no turn to undo: this is the position that was set up"};
    return std::string{};
}

Task Interpreter::probe() { return probe_task({refereed_game(), state_.pending}, tables(), config_.remote); }

void Interpreter::start_new_game() {
    state_ = {Game{settings_.rules()}};
    position_refused_ = false;
    clear_hash();
}

void Interpreter::clear_hash() {
    if (std::exchange(hash_used_, false) && searcher_) searcher_->clear();
}

Result<Task> Interpreter::go(const Request& request) {
    const TimePoint start = std::chrono::steady_clock::now();
    if (request.too_long) return line_too_long(request, config_.max_line_bytes);
    if (auto fault = check_game()) return *fault;
    if (position_refused_) return Error{"the last position was refused, so there is none to search; send another"};
    const auto line = split_words(request.line);
    auto command = parse_go(Words{line}.subspan(1));
    if (!command) return command.error();
    if (!command->skipped.empty()) {
        say(fmt::format("info string go skips what it does not know: {}\n", quote(join_words(command->skipped))));
    }
    if (const auto depth = command->perft) return perft_task(state_.game, static_cast<int>(*depth));
    if (dialect_->depth_zero_is_no_limit && command->depth == 0) command->depth.reset();

    const Side mover = state_.game.position().side();
    const bool capture_pending = !state_.pending.is_none();
    auto candidates = parse_candidates(command->search_moves, state_, dialect_->split_captures);
    if (!candidates) return Error{"searchmoves: " + candidates.error().message};
    if (candidates->empty() && capture_pending) *candidates = captures_after(state_.pending, state_.game);
    Limits limits = limits_of(*command, mover, default_move_time(settings_));
    limits.search_moves = std::move(*candidates);
    limits.start = start;

    hash_used_ = true;
    const SearchOptions options{.multi_pv = static_cast<int>(settings_.multi_pv),
                                .move_overhead = Milliseconds{settings_.move_overhead_ms},
                                .level = settings_.level,
                                .seed = static_cast<std::uint64_t>(settings_.seed),
                                .tables = tables(),
                                .store_pool = config_.store_pool,
                                .skill = static_cast<int>(settings_.skill)};
    const auto time = plan_time(limits, options.move_overhead).hard;
    SearchRequest search{
        refereed_game(), std::move(limits), options, dialect_, {mover, settings_.show_wdl, capture_pending},
        config_.remote};
    // The task makes the searcher, which would otherwise hold up a server's other clients.
    Task task{[this, search = std::move(search)](const SearchControl& control, const WriteLines& write) {
        const auto engine = searcher(settings_.hash_mb);
        if (!engine) return error_line(engine.error().message).append(no_best_move);
        return search_task(**engine, search).run(control, write);
    }};
    task.infinite = command->infinite;
    task.ponder = command->ponder;
    if (time && !task.ponder) task.deadline = start + *time;
    return task;
}

Result<Searcher*> Interpreter::searcher(std::int64_t hash_mb) {
    try {
        if (!searcher_) searcher_ = std::make_unique<Searcher>(hash_mb);
    } catch (const std::bad_alloc&) {
        return Error{fmt::format("this machine cannot give a Hash of {} MB", hash_mb)};
    }
    return searcher_.get();
}

const std::shared_ptr<const Tablebase>& Interpreter::tables() {
    if (!settings_.table_path.empty() && (!tables_ || tables_->rules() != settings_.rules())) {
        tables_ = std::make_shared<Tablebase>(settings_.table_path, settings_.rules(), config_.store_pool);
    }
    return tables_;
}

Game Interpreter::refereed_game() const {
    const Game& game = state_.game;
    if (dialect_->referee == Referee::engine_ignoring_setup && !game.moves().empty()) {
        Game later{game.rules(), game.history()[1]};
        for (const Move move : std::span{game.moves()}.subspan(1)) later.play(move);
        return later;
    }
    if (dialect_->referee == Referee::front_end) {
        if (const auto outcome = game.outcome(); outcome && !outcome->winner) {
            return Game{game.rules(), {game.position(), game.rules().clock_expired(game.clock()) ? 0 : game.clock()}};
        }
    }
    return game;
}

}  // namespace merel
