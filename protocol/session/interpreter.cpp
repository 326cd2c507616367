#include "protocol/session/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <utility>

#include "protocol/notation/state.hpp"
#include "protocol/session/go_command.hpp"
#include "protocol/session/replies.hpp"
#include "protocol/session/version.hpp"

namespace merel {
namespace {

Milliseconds default_move_time(const Settings& settings) {
    if (settings.move_time_ms > 0) return Milliseconds{settings.move_time_ms};
    return std::chrono::seconds{std::max<std::int64_t>(settings.move_time_s, 1)};
}

}  // namespace

Interpreter::Interpreter(SessionConfig config, WriteLines write)
    : config_(std::move(config)), write_(std::move(write)) {
    settings_.hash_mb = std::min(settings_.hash_mb, config_.hash_limit_mb);
    settings_.table_path = default_settings_.table_path = config_.table_path;
    adopt(config_.dialect != nullptr ? *config_.dialect : uci_dialect);
    for (const std::string& preset : config_.presets) {
        const Reply reply = set_option(split_words(preset));
        if (!reply) throw std::invalid_argument{reply.error().message};
        say(*reply);
    }
    default_settings_ = settings_;
}

std::optional<Task> Interpreter::execute(const Request& request) {
    const Command& command = *request.command;
    Response response = respond(request);
    if (auto* task = std::get_if<Task>(&response)) {
        task->no_answer = command.no_answer;
        return std::move(*task);
    }
    const Reply& reply = std::get<Reply>(response);
    if (command.verb == Verb::position) position_refused_ = !reply;
    say(reply ? *reply : error_line(reply.error().message));
    if (!reply && !command.no_answer.empty()) write_(std::string{command.no_answer});
    return std::nullopt;
}

void Interpreter::release_memory() {
    searcher_.reset();
    tables_.reset();
}

std::optional<Error> Interpreter::check(const Request& request, Words words) const {
    const Command& command = *request.command;
    if (request.too_long || command.verb == Verb::unknown) return unreadable(request, config_.max_line_bytes);
    if (!command.takes_words && !words.empty()) {
        return Error{fmt::format("{} takes nothing after it, not {}", command.word, quote(text_of(words)))};
    }
    if (command.needs == Needs::nothing) return std::nullopt;
    if (auto fault = settings_.check_rules()) return fault;
    if (command.needs == Needs::position && position_refused_) {
        return Error{fmt::format("the last position was refused, so there is none for {}; send another", command.word)};
    }
    return std::nullopt;
}

Interpreter::Response Interpreter::respond(const Request& request) {
    const auto line = split_words(request.line);
    const Words words = Words{line}.subspan(line.empty() ? 0 : 1);
    const Verb verb = request.command->verb;
    const std::optional<Error> fault = check(request, words);
    if (fault && verb != Verb::set_option) return *fault;
    switch (verb) {
        case Verb::greeting: return greet(line.front());
        case Verb::is_ready: return std::string{ready_reply};
        case Verb::new_game: start_new_game(); break;
        case Verb::set_option: return set_option(words, fault);
        case Verb::position: return set_position(words);
        case Verb::go: return go(words);
        case Verb::move: return move(words);
        case Verb::state: return to_state_json(refereed_game()) + '\n';
        case Verb::undo: return undo();
        case Verb::query: return query(words);
        case Verb::moves: return moves_reply({refereed_game(), state_.pending}, dialect_->split_captures);
        case Verb::status: return status_reply(refereed_game());
        case Verb::fen: return fen_reply(state_);
        case Verb::diagram: return diagram_reply({refereed_game(), state_.pending});
        case Verb::eval: return eval_task(state_.game);
        case Verb::probe: return probe_task({refereed_game(), state_.pending}, tables(), config_.remote);
        case Verb::help: return help_reply(state_.game.rules().variant);
        // With no search running these mean nothing, or they never come here.
        case Verb::stop:
        case Verb::ponder_hit:
        case Verb::quit:
        case Verb::unknown:
        case Verb::nothing: break;
    }
    return std::string{};
}

void Interpreter::say(const std::string& lines) {
    if (!lines.empty()) write_(dialect_->finds_bestmove_anywhere ? without_bestmove(lines) : lines);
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
        if (option.type) reply += fmt::format("option name {} type {}\n", option.name, option.type(default_settings_));
    }
    return reply.append(dialect_->greeting).append("ok\n");
}

void Interpreter::adopt(const Dialect& dialect) {
    const Dialect& before = *std::exchange(dialect_, &dialect);
    options_ = options_of(dialect, config_.hash_limit_mb, config_.thread_limit, config_.remote);
    change_defaults(default_settings_, before, dialect);
    change_defaults(settings_, before, dialect);
    apply_rules();
}

// Of a line that was `cut_short` the option is still looked up, since it may be a rule.
Interpreter::Reply Interpreter::set_option(Words words, const std::optional<Error>& cut_short) {
    if (config_.dialect == nullptr && dialect_ == &uci_dialect && is_sanmill_harness_option(words)) {
        adopt(sanmill_dialect);
        say("info string that option is Sanmill's, so from here on this session speaks Sanmill's dialect\n");
    }
    const auto assignment = find_assignment(words, options_);
    if (!assignment) return cut_short.value_or(assignment.error());

    const auto [option, value] = *assignment;
    const Settings before = settings_;
    if (auto fault = option->set(settings_, cut_short ? Result<std::string_view>{*cut_short} : value)) return *fault;
    if (auto fault = resize_searcher(before)) {
        settings_ = before;
        return *fault;
    }
    apply_rules();
    if (option->name == "Clear Hash") clear_hash();
    return option->name == "TablePath" ? reopen_tables() : std::string{};
}

void Interpreter::apply_rules() {
    if (settings_.rules == state_.game.rules()) return;
    state_ = with_rules(state_, settings_.rules);
    clear_hash();
}

std::optional<Error> Interpreter::resize_searcher(const Settings& before) {
    if (settings_.hash_mb == before.hash_mb && settings_.threads == before.threads) return std::nullopt;
    // The smaller of the two, since a small container may have no room for the default.
    const auto engine = searcher(std::min(settings_.hash_mb, before.hash_mb));
    if (!engine) return engine.error();
    if (settings_.hash_mb != before.hash_mb && !(*engine)->set_hash(settings_.hash_mb)) {
        return Error{
            fmt::format("this machine cannot give a Hash of {} MB; it stays at {}", settings_.hash_mb, before.hash_mb)};
    }
    if (settings_.threads != before.threads && !(*engine)->set_threads(static_cast<int>(settings_.threads))) {
        return Error{
            fmt::format("this machine cannot give {} Threads; it stays at {}", settings_.threads, before.threads)};
    }
    return std::nullopt;
}

// Also when the folder is the same, so that setting it again picks up tables that were solved meanwhile.
std::string Interpreter::reopen_tables() {
    tables_.reset();
    clear_hash();
    const std::string& folder = settings_.table_path;
    std::error_code ignored;
    if (folder.empty() || folder == default_settings_.table_path || std::filesystem::is_directory(folder, ignored)) {
        return {};
    }
    return fmt::format("info string TablePath {} is not a folder, so there are no tables to use\n", quote(folder));
}

Interpreter::Reply Interpreter::set_position(Words words) {
    auto state = parse_game_state(words, settings_.rules, dialect_->split_captures);
    if (!state) return state.error();
    state_ = std::move(*state);
    return std::string{};
}

Interpreter::Reply Interpreter::move(Words words) {
    if (const auto outcome = refereed_game().outcome()) {
        return Error{fmt::format("the game is over: {} ({})", result_text(outcome), to_text(outcome->ending))};
    }
    if (words.empty()) return Error{"move needs a turn, as in: move d6"};
    GameState next = state_;
    if (auto fault = play_turn(words, next, dialect_->split_captures)) return *fault;
    if (!words.empty()) return Error{fmt::format("move takes one turn, but {} follows it", quote(text_of(words)))};
    state_ = std::move(next);
    return std::string{};
}

Interpreter::Reply Interpreter::undo() {
    const bool undone = !std::exchange(state_.pending, {}).is_none() || state_.game.undo();
    if (!undone) return Error{"there is no turn to undo: this is the position that was set up"};
    return std::string{};
}

std::string Interpreter::query(Words words) const {
    const std::optional<Error> fault = settings_.check_rules();
    return (fault ? error_line(fault->message) : "") + query_reply(words, refereed_game(), fault || position_refused_);
}

void Interpreter::start_new_game() {
    state_ = {Game{settings_.rules}};
    position_refused_ = false;
    clear_hash();
}

void Interpreter::clear_hash() {
    if (std::exchange(hash_used_, false) && searcher_) searcher_->clear();
}

Interpreter::Response Interpreter::go(Words words) {
    auto command = parse_go(words);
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

    SearchRequest request{.game = refereed_game(),
                          .limits = limits_of(*command, mover, default_move_time(settings_)),
                          .options = {.multi_pv = static_cast<int>(settings_.multi_pv),
                                      .move_overhead = Milliseconds{settings_.move_overhead_ms},
                                      .level = settings_.level,
                                      .seed = static_cast<std::uint64_t>(settings_.seed),
                                      .tables = tables(),
                                      .store_pool = config_.store_pool,
                                      .skill = static_cast<int>(settings_.skill)},
                          .dialect = dialect_,
                          .context = {mover, settings_.show_wdl, capture_pending},
                          .hide_table_folder = config_.remote};
    request.limits.search_moves = std::move(*candidates);
    hash_used_ = true;
    Task task = search_task(std::move(request), [this] { return searcher(settings_.hash_mb); });
    task.infinite = command->infinite;
    task.ponder = command->ponder;
    if (task.ponder) task.time.reset();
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

std::shared_ptr<const Tablebase> Interpreter::tables() {
    if (!tables_) tables_.emplace(settings_.table_path, config_.store_pool);
    return tables_->tables_for(state_.game.rules());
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
