#include <unistd.h>

#include <iostream>
#include <limits>

#include "protocol/notation/foreign_position.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/play/full_screen.hpp"
#include "tools/play/plain.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {
namespace {

namespace po = boost::program_options;

constexpr std::string_view usage =
    "Usage: merel play [FILE] [options]\n"
    "A game in the terminal, against the computer or a friend. Without options it opens with a menu.\n"
    "Use the mouse, the arrow keys and Enter, or type turns like d6 and d6-d5. Piped, it reads and writes plain lines.";

po::options_description play_options() {
    const auto text = [](const char* name) { return po::value<std::string>()->value_name(name); };
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("level", text("easy|medium|hard|max")->default_value("easy"), "how well the computer plays");
    add("first", "move first, as Blue (the default)");
    add("second", "move second, as White");
    add("two-players", "two people at one keyboard");
    add("resume", text("FILE")->implicit_value("", "last game"), "carry on with a saved game");
    add("position", text("TEXT"), "start from this position");
    add("fen-format", text("merel|sanmill"), "the form of a saved game's FEN tag; by default as it was read");
    add("seed", text("N")->default_value("0"), "repeat the computer's choices; 0 for new ones each time");
    add("movetime", text("MS")->default_value("1000"), "how long max thinks");
    add("plain", "plain lines, even on a terminal");
    add_rule_options(options);
    return options;
}

// The options as they were given.
class Request {
public:
    explicit Request(po::variables_map values) : values_(std::move(values)) {}

    [[nodiscard]] bool has(const char* name) const { return values_.count(name) != 0 && !values_[name].defaulted(); }
    [[nodiscard]] const std::string& text(const char* name) const { return values_[name].as<std::string>(); }
    [[nodiscard]] std::int64_t number(const char* name, std::int64_t most) const {
        return value_or_usage_error(parse_integer(text(name), std::string{"--"} + name, 0, most));
    }
    [[nodiscard]] bool chooses_a_game() const {
        return has("level") || has("first") || has("second") || has("two-players") || has("resume") || has("position");
    }

    [[nodiscard]] Sitting sitting() const {
        forbid_together("first", "second");
        forbid_together("level", "two-players");
        forbid_together("resume", "position");
        const Rules rules = read_rule_options(values_);
        if (has("resume")) return resumed(rules);
        const std::string written = has("position") ? join_words(split_words(text("position"))) : to_text(Setup{});
        const Setup start = value_or_usage_error(parse_any_position(written));
        const bool from_sanmill = recognise_position(written) == PositionFormat::sanmill;
        return {seats_from({.host = start.position.side()}), Game{rules, start}, from_sanmill ? written : ""};
    }

    [[nodiscard]] FenFormat fen_format() const {
        return has("fen-format") ? value_or_usage_error(parse_fen_format(text("fen-format"), "--fen-format"))
                                 : FenFormat::as_read;
    }

private:
    void forbid_together(const char* one, const char* another) const {
        if (has(one) && has(another))
            throw UsageError{std::string{"give --"} + one + " or --" + another + ", not both"};
    }

    // What the options say comes before what a file says.
    [[nodiscard]] Seats seats_from(Seats seats) const {
        if (has("level")) seats.computer = value_or_usage_error(parse_level(text("level"), "--level"));
        if (has("two-players")) seats.computer = std::nullopt;
        if (has("first") || has("second")) seats.host = has("first") ? Side::white : Side::black;
        return seats;
    }

    [[nodiscard]] Sitting resumed(const Rules& rules) const {
        const bool named = !text("resume").empty();
        if (!named && !std::filesystem::exists(last_game_path())) {
            throw std::runtime_error{"there is no last game to resume; name a file, as in --resume game.pgn"};
        }
        const std::filesystem::path path = named ? std::filesystem::path{text("resume")} : last_game_path();
        Result<LoadedGame> loaded = load_game(path, {}, rules);
        if (!loaded) throw std::runtime_error{loaded.error().message};
        if (!loaded->remarks.empty()) std::cerr << "Loaded " << shown_name(path) << '.' << loaded->remarks << '\n';
        loaded->sitting.reseat(seats_from(loaded->sitting.seats()));
        return std::move(loaded->sitting);
    }

    po::variables_map values_;
};

int run(const Request& request) {
    constexpr std::int64_t one_hour = 3'600'000;
    Opponent opponent{static_cast<std::uint64_t>(request.number("seed", std::numeric_limits<std::int64_t>::max())),
                      Milliseconds{request.number("movetime", one_hour)}, find_table_folder()};
    Umpire umpire{request.sitting(), opponent, request.fen_format()};
    if (!request.has("plain") && play_on_screen(umpire, !request.chooses_a_game())) return exit_done;
    const bool all_accepted = play_in_lines(umpire, std::cin, std::cout);
    // A person's slip is part of the game, but a script should learn that its turns were not played.
    return all_accepted || isatty(STDIN_FILENO) != 0 ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::play

namespace merel {

int run_play(const Arguments& arguments) {
    auto values = parse_arguments(arguments, play::usage, play::play_options(),
                                  boost::program_options::positional_options_description{}.add("resume", 1));
    return values ? play::run(play::Request{std::move(*values)}) : exit_done;
}

}  // namespace merel
