#include "tools/play/controller.hpp"

#include <fmt/format.h>

#include <functional>

#include "engine/analysis/hint.hpp"
#include "engine/analysis/parallel.hpp"
#include "engine/platform/cores.hpp"
#include "engine/platform/folders.hpp"
#include "protocol/explain/advice.hpp"
#include "protocol/notation/notation.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/text/unicode.hpp"

namespace merel::play {
namespace {

// The players wait for these searches, so they are short.
constexpr std::uint64_t advice_nodes = 300'000;
constexpr std::uint64_t review_nodes = 100'000;
constexpr std::size_t advice_hash_mb = 4;

Response refuse(const Error& error) { return {Response::Kind::refused, "Sorry, " + printable(error.message) + "."}; }

// No shell stands between the player and us, so quotes and ~ are ours to read.
std::filesystem::path path_from(std::string_view name) {
    if (name.size() > 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front()) {
        name = name.substr(1, name.size() - 2);
    }
    const std::filesystem::path home = platform::home_folder();
    const std::string native_start{'~', static_cast<char>(std::filesystem::path::preferred_separator)};
    const bool is_at_home = name.starts_with("~/") || name.starts_with(native_start);
    return !home.empty() && is_at_home ? home / name.substr(2) : name;
}

// A turn as people type or paste it: "D6 - D5 x B4", perhaps with an en dash or a multiplication sign.
std::string compact_turn(std::string_view line) {
    std::string turn = to_lower(plain_punctuation(line));
    std::erase_if(turn, [](char letter) { return letter == ' ' || letter == '\t' || letter == '>'; });
    return turn;
}

}  // namespace

enum class UsedIn : std::uint8_t { games, puzzles, retries, both };

struct Controller::TypedCommand {
    std::string_view name;
    std::string_view argument;
    std::string_view summary;
    std::function<Response(Controller&, std::string_view)> act;
    UsedIn used_in = UsedIn::games;

    [[nodiscard]] bool suits(const Controller& controller) const {
        if (used_in == UsedIn::retries) return controller.is_retrying();
        return used_in != (controller.session_.is_puzzle() ? UsedIn::games : UsedIn::puzzles);
    }
};

const std::vector<Controller::TypedCommand>& Controller::commands() {
    const auto just = [](Response::Kind kind) {
        return [kind](Controller&, std::string_view) { return Response{kind}; };
    };
    const auto show = [](Page (*page)(const PlaySession&)) {
        return [page](Controller& controller, std::string_view) {
            return Response{Response::Kind::told, "", page(controller.session_)};
        };
    };
    // The start of a name stands for the first that fits, so what cannot be taken back comes after its neighbours.
    static const std::vector<TypedCommand> all{
        {"undo", "", "take back your last turn", &Controller::undo},
        {"hint", "", "suggest a turn", &Controller::give_hint, UsedIn::both},
        {"rules", "", "how the game is played", show(rules_page), UsedIn::both},
        {"tips", "", "how to play it well", show(tips_page), UsedIn::both},
        {"level", "NAME", "easy, medium, hard, max, or 0 to 20", &Controller::set_level},
        {"save", "[FILE]", "write the game as PGN", &Controller::save},
        {"load", "[FILE]", "carry on with a saved game", &Controller::load},
        {"resign", "", "give up this game", &Controller::resign},
        {"rematch", "", "play again; the other player starts", &Controller::rematch},
        {"review", "", "show your mistakes, and why they were", &Controller::review},
        {"retry", "", "look for better turns where you went wrong", &Controller::retry},
        {"new", "", "start afresh", just(Response::Kind::new_game)},
        {"solution", "", "show the answer", &Controller::show_solution, UsedIn::puzzles},
        {"next", "", "go on to the next one", &Controller::next_puzzle, UsedIn::puzzles},
        {"back", "", "return to the game", &Controller::end_retry, UsedIn::retries},
        {"help", "", "this list", &Controller::help, UsedIn::both},
        {"quit", "", "leave", just(Response::Kind::quit), UsedIn::both},
    };
    return all;
}

std::string_view Controller::completion(std::string_view start) const {
    const std::string word = to_lower(start);
    if (word == "?") return "help";
    if (word == "exit") return "quit";
    if (word == "resume") return "load";
    for (const TypedCommand& command : commands()) {
        if (command.name == word || (!word.empty() && command.suits(*this) && command.name.starts_with(word))) {
            return command.name;
        }
    }
    return {};
}

Response Controller::help(std::string_view) {
    Page page{
        "Type a turn, whole or a point at a time: d6 places a stone, d6-d5 moves one, and d6-d5xb4 also takes "
        "b4. Or type a command; its start is enough.",
        ""};
    for (const TypedCommand& command : commands()) {
        if (!command.suits(*this)) continue;
        page.push_back(fmt::format("{:13}{}", fmt::format("{} {}", command.name, command.argument), command.summary));
    }
    return {Response::Kind::told, "", std::move(page)};
}

Response Controller::execute(std::string_view line) try {
    line = trimmed(line);
    if (line.empty()) return session_.is_solved() ? next_puzzle({}) : Response{Response::Kind::told};
    const std::string_view word = first_word(line);
    const std::string_view argument = trimmed(line.substr(word.size()));
    const std::string_view name = completion(word);
    for (const TypedCommand& command : commands()) {
        if (command.name != name) continue;
        if (!command.suits(*this)) {
            if (is_retrying()) return refuse({fmt::format("{} is for the game; type back first", name)});
            if (command.used_in == UsedIn::retries) return refuse({"back ends a retry; to take a turn back, try undo"});
            const char* const use =
                session_.is_puzzle() ? "games, not for puzzles" : "puzzles; try merel play --puzzles";
            return refuse({fmt::format("{} is for {}", name, use)});
        }
        if (command.argument.empty() && !argument.empty()) return refuse({fmt::format("type just {}", command.name)});
        return command.act(*this, argument);
    }
    return enter_turn(line);
} catch (const std::runtime_error& error) {
    // A file that cannot be read or written must not cost the game.
    return refuse({error.what()});
}

Response Controller::enter_turn(std::string_view line) {
    const std::string text = compact_turn(line);
    const bool takes = text.starts_with('x');
    // After its first x, xa7xg1 reads as a7 taking g1.
    const Result<Move> move = parse_move(std::string_view{text}.substr(takes ? 1 : 0));
    if (!move || (takes && (!move->is_placement() || move->takes_two()))) {
        const bool like_a_point = text.size() == 2 && is_ascii_digit(text[1]);
        return refuse({like_a_point ? quote(line) + " is not a point of the board; points are where lines meet"
                                    : quote(line) + " is not a turn (like d6 or d6-d5) or a command (try help)"});
    }
    catch_up();
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    if (takes) return settle(session_.take(move->to, move->captured));
    return settle(*move == Move{.to = move->to} ? session_.choose(move->to) : session_.enter(*move));
}

Response Controller::choose(Point point) {
    if (session_.is_solved()) return next_puzzle({});
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    return settle(session_.choose(point));
}

std::optional<Error> Controller::check_persons_turn() const {
    if (session_.is_solved()) return Error{"this puzzle is done; try next"};
    if (session_.is_over()) return Error{"the game is over; try rematch or undo"};
    if (session_.computer_to_move()) return Error{"it is Merel's turn"};
    return std::nullopt;
}

Response Controller::settle(const std::optional<Error>& refusal) {
    if (refusal) return refuse(*refusal);
    if (session_.is_solved()) return check_answer();
    // The hint stays in view while its turn is being made.
    return session_.draft() == Move{} ? changed() : Response{};
}

Response Controller::changed(std::string text) {
    opponent_.cancel();
    hint_ = {};
    return {Response::Kind::changed, std::move(text)};
}

void Controller::start_session(PlaySession session) {
    changed();
    if (!session_.game().moves().empty()) opponent_.next_game();
    session_ = std::move(session);
    file_ = {};
}

void Controller::start_new_game(const Players& players, const Rules& rules) {
    options_.reading.rules = rules;
    start_session({players, Game{rules}});
}

// Someone who types ahead means it for after the reply. The screen is frozen meanwhile, so the wait is short.
void Controller::catch_up() {
    if (!session_.computer_to_move()) return;
    if (!computer_is_ready(Milliseconds{1500})) opponent_.hurry();
    play_computer();
}

Response Controller::undo(std::string_view) {
    opponent_.cancel();
    if (!session_.undo()) return refuse({"there is nothing to take back"});
    return changed("Taken back.");
}

Response Controller::give_hint(std::string_view) {
    catch_up();
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    if (!session_.must_take()) session_.drop_draft();
    if (session_.is_puzzle()) return {Response::Kind::told, quiz_->hint()};
    Analyser analyser{{.nodes = advice_nodes}, advice_hash_mb, tables_};
    const Hint hint = find_hint(analyser, session_.game(), session_.draft());
    hint_ = hint.move;
    const std::string turn = session_.must_take()
                                 ? fmt::format("Hint: take {}.", victims_phrase(hint_, session_.draft()))
                                 : hint_phrase(hint_);
    return {Response::Kind::told, turn + ' ' + hint_reason(hint, session_.colours())};
}

Response Controller::resign(std::string_view) {
    if (session_.is_over()) return refuse({"the game is already over"});
    session_.resign(session_.players().computer ? session_.players().host : session_.game().position().side());
    return changed();
}

Response Controller::rematch(std::string_view) {
    start_session(session_.rematch());
    return changed(fmt::format("A rematch: {} will start, as {}.", session_.players().name_of(Side::white),
                               session_.colour_of(Side::white)));
}

Review Controller::review_game() {
    const Game& game = session_.game();
    opponent_.cancel();
    if (reviewed_.history() != game.history() || reviewed_.rules() != game.rules()) {
        const AnalysisSettings settings{.limits = {.nodes = review_nodes},
                                        .threads = platform::core_count(),
                                        .hash_mb = advice_hash_mb,
                                        .detail = {.adapts_nodes = true}};
        findings_ = analyse_turns(game, settings, tables_);
        reviewed_ = game;
    }
    return {session_.record(), findings_};
}

Response Controller::review(std::string_view) {
    if (session_.game().moves().empty()) return refuse({"there is no turn to review yet"});
    return {Response::Kind::told, "", review_page(session_, review_game())};
}

Response Controller::retry(std::string_view) {
    if (session_.game().moves().empty()) return refuse({"there is no turn to retry yet"});
    const Review review = review_game();
    if (turns_to_retry(session_, review).empty()) return {Response::Kind::told, "Merel found no mistake to retry."};
    session_ = quiz_.emplace(session_, review).pose();
    return changed();
}

Response Controller::end_retry(std::string_view) {
    std::string score = quiz_->score_phrase();
    session_ = *quiz_->game();
    quiz_.reset();
    return changed(std::move(score));
}

Response Controller::check_answer() {
    const Move move = session_.game().moves().back();
    Analyser analyser{{.nodes = advice_nodes}, advice_hash_mb, tables_};
    const Finding tried = analyser.analyse(quiz_->puzzle().game, move);
    if (quiz_->answer(tried)) return changed("Right! " + quiz_->explanation());
    session_ = quiz_->pose();
    const std::string refutation = refutation_text(tried, session_.colours());
    return changed(fmt::format("Not {}. {}{}Try again.", to_text(move), refutation, refutation.empty() ? "" : " "));
}

Response Controller::show_solution(std::string_view) {
    quiz_->give_up();
    session_ = quiz_->pose();
    session_.play(quiz_->solution());
    return changed(fmt::format("{} solution is {}. {}", is_retrying() ? "One" : "The", to_text(quiz_->solution()),
                               quiz_->explanation()));
}

Response Controller::next_puzzle(std::string_view) {
    if (!quiz_->advance()) return is_retrying() ? end_retry({}) : Response{Response::Kind::quit};
    session_ = quiz_->pose();
    return changed();
}

Response Controller::set_level(std::string_view name) {
    if (!session_.players().computer) return refuse({"levels are for games against the computer"});
    if (name.empty()) return refuse({"name the level too, as in: level medium"});
    const Result<Players> players = session_.players().with_strength(name, "the level");
    if (!players) return refuse(players.error());
    session_.set_players(*players);
    return changed(fmt::format("Merel now plays at {}.", players->strength()));
}

Response Controller::save(std::string_view name) {
    file_.save(path_from(name), to_pgn(session_.record(options_.fen_format)));
    if (session_.game().moves().size() > max_record_plies) {
        return {Response::Kind::told,
                fmt::format("Saved, but Merel loads no game of over {} turns.", max_record_plies)};
    }
    return {Response::Kind::told, "Saved. To carry on later: " + command_to_play(file_.path())};
}

Response Controller::load(std::string_view name) {
    const std::filesystem::path path = name.empty() ? file_.path() : path_from(name);
    if (path.empty()) return refuse({"name the file too, as in: load merel-game.pgn"});
    OwnFile own = file_.is(path) ? file_ : OwnFile{};
    ReadOptions reading = options_.reading;
    reading.rules.variant = session_.game().rules().variant;
    if (!own.path().empty()) reading.format.reset();
    const auto [entries, remarks] = load_file(path, reading);
    start_session({session_.players(), *entries.front().record});
    file_ = std::move(own);
    return changed(fmt::format("Loaded {}: {}.{}", shown_name(path), title_phrase(session_.game().rules()), remarks));
}

}  // namespace merel::play
