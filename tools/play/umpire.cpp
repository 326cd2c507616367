#include "tools/play/umpire.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <functional>

#include "protocol/notation/notation.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

using Kind = Response::Kind;

Response refuse(const Error& error) { return {Kind::refused, "Sorry, " + error.message + "."}; }

std::string_view trimmed(std::string_view text) {
    const auto words = split_words(text);
    if (words.empty()) return {};
    return {words.front().data(), words.back().data() + words.back().size()};
}

// No shell stands between the player and us, so quotes and ~ are ours to read.
std::filesystem::path path_from(std::string_view name) {
    if (name.size() > 2 && (name.front() == '"' || name.front() == '\'') && name.back() == name.front()) {
        name = name.substr(1, name.size() - 2);
    }
    const char* const home = std::getenv("HOME");
    if (home != nullptr && name.starts_with("~/")) return std::filesystem::path{home} / name.substr(2);
    return name;
}

// A turn as people type or paste it: "D6 - D5 x B4", perhaps with an en dash or a multiplication sign.
std::string compact_turn(std::string_view line) {
    std::string turn = to_lower(plain_punctuation(line));
    std::erase_if(turn, [](char letter) { return letter == ' ' || letter == '\t' || letter == '>'; });
    return turn;
}

}  // namespace

struct Umpire::Verb {
    std::string_view name;
    std::string_view argument;
    std::string_view summary;
    std::function<Response(Umpire&, std::string_view)> act;
};

const std::vector<Umpire::Verb>& Umpire::verbs() {
    const auto just = [](Kind kind) { return [kind](Umpire&, std::string_view) { return Response{kind}; }; };
    const auto show = [](auto page) {
        return [page](Umpire& umpire, std::string_view) { return Response{Kind::told, "", page(umpire)}; };
    };
    // The start of a name stands for the first that fits, so what cannot be taken back comes after its neighbours.
    static const std::vector<Verb> all{
        {"undo", "", "take back your last turn", &Umpire::undo},
        {"hint", "", "suggest a turn", &Umpire::give_hint},
        {"rules", "", "how the game is played",
         show([](Umpire& umpire) { return rules_page(umpire.sitting_.game().rules()); })},
        {"tips", "", "how to play it well", show([](Umpire&) { return tips_page(); })},
        {"level", "NAME", "change to easy, medium, hard or max", &Umpire::set_level},
        {"save", "[FILE]", "write the game as PGN", &Umpire::save},
        {"load", "[FILE]", "carry on with a saved game", &Umpire::load},
        {"resign", "", "give up this game", &Umpire::resign},
        {"rematch", "", "play again; the other player starts", &Umpire::rematch},
        {"new", "", "start afresh", just(Kind::new_game)},
        {"help", "", "this list", show([](Umpire&) { return help_page(); })},
        {"quit", "", "leave", just(Kind::quit)},
    };
    return all;
}

std::string_view Umpire::completion(std::string_view start) {
    const std::string word = to_lower(start);
    if (word == "?") return "help";
    if (word == "exit") return "quit";
    if (word == "resume") return "load";
    for (const Verb& verb : verbs()) {
        if (!word.empty() && verb.name.starts_with(word)) return verb.name;
    }
    return {};
}

Page Umpire::help_page() {
    Page page{
        "Type a turn, whole or a point at a time: d6 places a stone, d6-d5 moves one, and d6-d5xb4 also takes "
        "b4. Or type a command; its start is enough.",
        ""};
    for (const Verb& verb : verbs()) {
        page.push_back(fmt::format("{:13}{}", fmt::format("{} {}", verb.name, verb.argument), verb.summary));
    }
    return page;
}

Response Umpire::obey(std::string_view line) {
    line = trimmed(line);
    if (line.empty()) return {Kind::told};
    const std::string_view word = split_words(line).front();
    const std::string_view argument = trimmed(line.substr(word.size()));
    const std::string_view name = completion(word);
    for (const Verb& verb : verbs()) {
        if (verb.name != name) continue;
        if (verb.argument.empty() && !argument.empty()) return refuse({fmt::format("type just {}", verb.name)});
        return verb.act(*this, argument);
    }
    return enter_turn(line);
}

Response Umpire::enter_turn(std::string_view line) {
    const std::string text = compact_turn(line);
    const bool takes = text.starts_with('x');
    const Result<Move> move = parse_move(std::string_view{text}.substr(takes ? 1 : 0));
    if (!move || (takes && *move != Move{.to = move->to})) {
        const bool like_a_point = text.size() == 2 && std::isdigit(static_cast<unsigned char>(text[1])) != 0;
        return refuse({like_a_point ? quote(line) + " is not a point of the board; points are where lines meet"
                                    : quote(line) + " is not a turn (like d6 or d6-d5) or a command (try help)"});
    }
    catch_up();
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    if (takes) return settle(sitting_.take(move->to));
    return settle(*move == Move{.to = move->to} ? sitting_.choose(move->to) : sitting_.enter(*move));
}

Response Umpire::choose(Point point) {
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    return settle(sitting_.choose(point));
}

std::optional<Error> Umpire::check_persons_turn() const {
    if (sitting_.is_over()) return Error{"the game is over; try rematch or undo"};
    if (sitting_.computer_to_move()) return Error{"it is Merel's turn"};
    return std::nullopt;
}

Response Umpire::settle(const std::optional<Error>& refusal) {
    if (refusal) return refuse(*refusal);
    // The hint stays in view while its turn is being made.
    return sitting_.draft() == Move{} ? changed() : Response{};
}

Response Umpire::changed(std::string text) {
    opponent_.cancel();
    hint_ = {};
    return {Kind::changed, std::move(text)};
}

void Umpire::sit_down(Sitting sitting) {
    changed();
    if (!sitting_.game().moves().empty()) opponent_.next_game();
    sitting_ = std::move(sitting);
    saved_as_.clear();
    to_replace_.clear();
}

bool Umpire::computer_is_ready() {
    if (!opponent_.is_started()) opponent_.start(sitting_.game(), sitting_.seats().computer.value_or(Level::max));
    return opponent_.is_ready();
}

void Umpire::play_computer() {
    static_cast<void>(computer_is_ready());
    sitting_.play(opponent_.wait_for_turn());
}

// Someone who types ahead means it for after the reply. The screen is frozen meanwhile, so the wait is short.
void Umpire::catch_up() {
    if (!sitting_.computer_to_move()) return;
    if (!computer_is_ready()) opponent_.hurry(Milliseconds{1500});
    play_computer();
}

Response Umpire::undo(std::string_view) {
    if (!sitting_.undo()) return refuse({"there is nothing to take back"});
    return changed("Taken back.");
}

Response Umpire::give_hint(std::string_view) {
    catch_up();
    if (const auto refusal = check_persons_turn()) return refuse(*refusal);
    if (!sitting_.must_take()) sitting_.drop_draft();
    std::vector<Move> captures;
    const Move draft = sitting_.draft();
    for (const Point victim : Points{sitting_.choices()}) captures.push_back({draft.from, draft.to, victim});
    hint_ = opponent_.advise(sitting_.game(), captures);
    return {Kind::told, sitting_.must_take() ? fmt::format("Hint: take {}.", to_text(hint_.captured))
                                             : hint_phrase(sitting_.game(), hint_)};
}

Response Umpire::resign(std::string_view) {
    if (sitting_.is_over()) return refuse({"the game is already over"});
    sitting_.resign(sitting_.seats().computer ? sitting_.seats().host : sitting_.game().position().side());
    return changed();
}

Response Umpire::rematch(std::string_view) {
    Sitting next = sitting_;
    next.rematch();
    sit_down(std::move(next));
    return changed(fmt::format("A rematch: {} will start, as Blue.", sitting_.name_of(Side::white)));
}

Response Umpire::set_level(std::string_view name) {
    if (!sitting_.seats().computer) return refuse({"levels are for games against the computer"});
    if (name.empty()) return refuse({"name the level too, as in: level medium"});
    const Result<Level> level = parse_level(name, "the level");
    if (!level) return refuse(level.error());
    sitting_.reseat({*level, sitting_.seats().host});
    return changed(fmt::format("Merel now plays at {}.", to_text(*level)));
}

Response Umpire::save(std::string_view name) {
    std::filesystem::path path = name.empty() ? saved_as_ : path_from(name);
    if (path.empty()) path = unused_file_name();
    if (const auto refusal = check_replaceable(path)) return refuse(*refusal);
    std::error_code ignored;
    const bool warned = std::exchange(to_replace_, {}) == path;
    if (path != saved_as_ && !warned && std::filesystem::is_regular_file(path, ignored) &&
        !std::filesystem::is_empty(path, ignored)) {
        to_replace_ = path;
        return refuse({shown_name(path) + " exists; give the same command again to replace it"});
    }
    if (const auto failure = save_game(sitting_, path, fen_format_)) return refuse(*failure);
    saved_as_ = path;
    return {Kind::told, fmt::format("Saved. To carry on later: merel play {}", shown_name(path))};
}

Response Umpire::load(std::string_view name) {
    const std::filesystem::path path = name.empty() ? saved_as_ : path_from(name);
    if (path.empty()) return refuse({fmt::format("name the file too, as in: load {}.pgn", default_file_stem)});
    Result<LoadedGame> loaded = load_game(path, sitting_.seats(), sitting_.game().rules());
    if (!loaded) return refuse(loaded.error());
    const bool own_file = path == saved_as_;
    sit_down(std::move(loaded->sitting));
    if (own_file) saved_as_ = path;
    return changed(fmt::format("Loaded {}.{}", shown_name(path), loaded->remarks));
}

}  // namespace merel::play
