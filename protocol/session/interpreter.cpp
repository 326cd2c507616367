#include "protocol/session/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "protocol/notation/row_writer.hpp"
#include "protocol/notation/state.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/coach_tasks.hpp"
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

std::optional<Task> Interpreter::execute(const Request& request, std::span<const std::string> options) {
    if (options.empty()) return execute(request);
    Settings other = settings_;
    for (const std::string& option : options) {
        const auto words = split_words(option);
        const auto found = find_assignment(words, options_);
        if (const auto fault = found ? found->option->set(other, found->value) : found.error()) {
            write_(error_line(fault->message).append(request.command->no_answer));
            return std::nullopt;
        }
    }
    if (request.command->verb == Verb::set_option) return execute(request);
    // A task keeps what it needs of the settings.
    std::swap(settings_, other);
    std::optional<Task> task = execute(request);
    std::swap(settings_, other);
    return task;
}

void Interpreter::release_memory() {
    searcher_.reset();
    tables_.reset();
    sources_ = {};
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
    const Verb verb = request.command->verb;
    const Words words = Words{line}.subspan(line.empty() ? 0 : 1 + std::ranges::count(request.command->word, ' '));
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
        case Verb::state: return to_state_json(refereed().game) + '\n';
        case Verb::undo: return undo();
        case Verb::query: return query(words);
        case Verb::moves: return moves_reply(refereed(), dialect_->split_captures);
        case Verb::status: return status_reply(refereed().game);
        case Verb::fen: return fen_reply(state_);
        case Verb::diagram: return diagram_reply(refereed());
        case Verb::eval: return eval_task(state_.game);
        case Verb::probe:
        case Verb::probe_value:
        case Verb::probe_moves: return probe_task(coach_request(refereed().game), verb);
        case Verb::pgn:
            return Task{
                [this](const TaskContext&) { return "pgn " + to_json_string(to_pgn(to_record(state_))) + '\n'; }};
        case Verb::hint:
        case Verb::review: return advise(*request.command, words);
        case Verb::puzzle: {
            const Result<Task> task = puzzle_task(coach_request(Game{state_.game.rules()}), words);
            return task ? Response{*task} : task.error();
        }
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
    const Rules rules_before = settings_.rules;
    change_defaults(settings_, before, dialect);
    apply_rules(rules_before);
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
    apply_rules(before.rules, option->rule);
    if (option->name == "Clear Hash") clear_hash();
    return option->name == "TablePath" ? reopen_tables() : std::string{};
}

// A record's own rules stand, but for the one that was `named` and those that have changed.
void Interpreter::apply_rules(const Rules& before, std::string_view named) {
    Rules rules = state_.game.rules();
    for (const RuleField& rule : rule_table) {
        const std::string value = rule.text(settings_.rules);
        if (rule.name == named || value != rule.text(before)) std::ignore = rule.set(rules, value, rule.name);
    }
    if (rules == state_.game.rules()) return;
    state_ = with_rules(state_, rules.variant == state_.game.rules().variant ? rules : settings_.rules);
    clear_hash();
}

std::optional<Error> Interpreter::resize_searcher(const Settings& before) {
    if (settings_.hash_mb == before.hash_mb && settings_.threads == before.threads) return std::nullopt;
    // The smaller of the two, since a small container may have no room for the default.
    const auto engine = searcher(std::min(settings_.hash_mb, before.hash_mb), before.threads);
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
    is_table_path_new_ = true;
    clear_hash();
    const std::string& folder = settings_.table_path;
    // What is wrong with a file is said when it is first needed, as for a folder's.
    std::error_code ignored;
    if (folder.empty() || folder == default_settings_.table_path || std::filesystem::exists(folder, ignored) ||
        given_pocket()) {
        return {};
    }
    return fmt::format("info string TablePath {} is not a folder or a file, so there are no tables to use\n",
                       quote(folder));
}

// A task, since a long record would hold up a server's other clients.
Task Interpreter::read_record(std::string json) {
    position_refused_ = true;
    return {[this, json = std::move(json)](const TaskContext& context) {
        std::string notes;
        auto state = parse_record_state(json, settings_.rules, notes, context.control.checkpoint);
        if (!state) return error_line(state.error().message);
        state_ = std::move(*state);
        position_refused_ = false;
        return notes;
    }};
}

Interpreter::Response Interpreter::set_position(Words words) {
    if (take_word(words, "record")) return read_record(std::string{text_of(words)});
    auto state = parse_game_state(words, settings_.rules, dialect_->split_captures);
    if (!state) return state.error();
    state_ = std::move(*state);
    return std::string{};
}

Interpreter::Reply Interpreter::move(Words words) {
    if (const auto outcome = refereed().game.outcome()) {
        return Error{fmt::format("the game is over: {} ({})", result_text(outcome), to_text(outcome->ending))};
    }
    if (words.empty()) return Error{"move needs a turn, as in: move d6"};
    const Move pending = state_.pending;
    if (auto fault = play_turn(words, state_, dialect_->split_captures)) return *fault;
    if (words.empty()) return std::string{};
    // With more words after it, only a whole turn is taken.
    state_.game.undo();
    state_.pending = pending;
    return Error{fmt::format("move takes one turn, but {} follows it", quote(text_of(words)))};
}

Interpreter::Reply Interpreter::undo() {
    const bool undone = !std::exchange(state_.pending, {}).is_none() || state_.game.undo();
    if (!undone) return Error{"there is no turn to undo: this is the position that was set up"};
    return std::string{};
}

std::string Interpreter::query(Words words) {
    const std::optional<Error> fault = settings_.check_rules();
    return (fault ? error_line(fault->message) : "") + query_reply(words, refereed().game, fault || position_refused_);
}

void Interpreter::start_new_game() {
    state_ = {Game{settings_.rules}};
    position_refused_ = false;
    clear_hash();
}

void Interpreter::clear_hash() {
    if (std::exchange(hash_used_, false) && searcher_) searcher_->clear();
}

Result<GoCommand> Interpreter::read_limits(std::string_view name, Words words) {
    auto command = parse_go(words);
    if (!command) return command;
    if (!command->skipped.empty()) {
        say(fmt::format("info string {} skips what it does not know: {}\n", name, quote(join_words(command->skipped))));
    }
    if (dialect_->depth_zero_is_no_limit && command->depth == 0) command->depth.reset();
    return command;
}

Interpreter::Response Interpreter::go(Words words) {
    const auto command = read_limits("go", words);
    if (!command) return command.error();
    if (const auto depth = command->perft) return perft_task(state_.game, static_cast<int>(*depth));

    const Side mover = state_.game.position().side();
    auto candidates = parse_candidates(command->search_moves, state_, dialect_->split_captures);
    if (!candidates) return Error{"searchmoves: " + candidates.error().message};
    if (candidates->empty() && !state_.pending.is_none()) *candidates = captures_after(state_.pending, state_.game);

    SearchRequest request{.game = refereed().game,
                          .limits = limits_of(*command, mover, default_move_time(settings_)),
                          .options = {.multi_pv = static_cast<int>(settings_.multi_pv),
                                      .move_overhead = Milliseconds{settings_.move_overhead_ms},
                                      .level = settings_.level,
                                      .seed = static_cast<std::uint64_t>(settings_.seed),
                                      .tables = tables().tables_for(state_.game.rules()),
                                      .store_pool = config_.store_pool,
                                      .skill = static_cast<int>(settings_.skill)},
                          .dialect = dialect_,
                          .context = {mover, settings_.show_wdl, state_.pending},
                          .hide_table_folder = config_.remote};
    request.limits.search_moves = std::move(*candidates);
    hash_used_ = true;
    Task task = search_task(std::move(request), [this] { return searcher(settings_.hash_mb, settings_.threads); });
    task.infinite = command->infinite;
    task.ponder = command->ponder;
    if (task.ponder) task.time.reset();
    return task;
}

Interpreter::Response Interpreter::advise(const Command& command, Words words) {
    const bool is_review = command.verb == Verb::review;
    std::vector<std::string_view> limits{words.begin(), words.end()};
    const auto is_last = [](std::string_view word) { return equals_ignoring_case(word, "last"); };
    const bool only_last = is_review && std::erase_if(limits, is_last) > 0;
    const auto go = read_limits(command.word, limits);
    if (!go) return go.error();
    if (go->perft || go->ponder) return Error{fmt::format("perft and ponder are for go, not for {}", command.word)};
    CoachRequest request = coach_request(is_review ? state_.game : refereed().game);
    if (!go->search_moves.empty()) {
        const auto turns = parse_candidates(go->search_moves, state_, true);
        if (!turns) return Error{"searchmoves: " + turns.error().message};
        const Move first = turns->front();
        const bool has_taken = first.takes_two() && turns->size() < captures_after(first.step(), state_.game).size();
        request.state.pending = has_taken ? first.without_second() : first.step();
        const std::vector<Move> captures = captures_after(request.state.pending, state_.game);
        if (is_review || !std::is_permutation(turns->begin(), turns->end(), captures.begin(), captures.end())) {
            return Error{"searchmoves is for go, or gives hint a step that closes a mill, as in: hint searchmoves d6"};
        }
    }
    request.limits = limits_of(*go, state_.game.position().side(), std::nullopt);
    request.detail = {.lines = settings_.multi_pv > 1 ? static_cast<int>(settings_.multi_pv) : 0,
                      .adapts_nodes = sets_no_limit(request.limits)};
    if (request.detail.adapts_nodes) request.limits.nodes = default_analysis_nodes;
    request.hash_mb = settings_.hash_mb;
    Task task = is_review ? review_task(std::move(request), only_last) : hint_task(std::move(request));
    task.infinite = go->infinite;
    // The analysis has a hash of its own, and the two together must keep to the limit.
    task.work = [this, work = std::move(task.work)](const TaskContext& context) {
        if (2 * settings_.hash_mb > config_.hash_limit_mb) searcher_.reset();
        return work(context);
    };
    return task;
}

CoachRequest Interpreter::coach_request(Game game) {
    return {{std::move(game), state_.pending, state_.source}, &tables(), &sources_, config_.remote};
}

Result<Searcher*> Interpreter::searcher(std::int64_t hash_mb, std::int64_t threads) {
    if (searcher_) return searcher_.get();
    try {
        auto made = std::make_unique<Searcher>(hash_mb);
        if (!made->set_threads(static_cast<int>(threads)))
            return Error{fmt::format("this machine cannot give {} Threads", threads)};
        searcher_ = std::move(made);
    } catch (const std::bad_alloc&) {
        return Error{fmt::format("this machine cannot give a Hash of {} MB", hash_mb)};
    }
    return searcher_.get();
}

tables::TablebaseCache& Interpreter::tables() {
    if (tables_) return *tables_;
    const std::optional<pocket::Source> source = given_pocket();
    return source ? tables_.emplace(*source) : tables_.emplace(settings_.table_path, config_.store_pool);
}

std::optional<pocket::Source> Interpreter::given_pocket() const {
    return config_.find_pocket ? config_.find_pocket(settings_.table_path) : std::nullopt;
}

const GameState& Interpreter::refereed() {
    const Game& game = state_.game;
    if (dialect_->referee == Referee::engine_ignoring_setup && !game.moves().empty()) {
        Game later{game.rules(), game.start()};
        later.play(game.moves().front());
        later = later.from_here();
        for (const Move move : std::span{game.moves()}.subspan(1)) later.play(move);
        return refereed_.emplace(GameState{std::move(later), state_.pending});
    }
    const auto outcome = dialect_->referee == Referee::front_end ? game.outcome() : std::nullopt;
    return outcome && !outcome->winner ? refereed_.emplace(GameState{game.afresh(), state_.pending}) : state_;
}

}  // namespace merel
