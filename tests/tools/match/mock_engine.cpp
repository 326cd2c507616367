// An engine for the referee's tests, which plays legal turns without thinking and misbehaves on request.
//
//   mock_engine DIALECT [HABIT [MARKER_FILE]]
//
// It exits on any word that is foreign to its dialect. With a marker file it misbehaves only if it can create that.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <thread>

#include "protocol/notation/foreign_position.hpp"

namespace merel {
namespace {

[[noreturn]] void hang() {
    while (true) ::pause();
}

class MockEngine {
public:
    explicit MockEngine(const std::vector<std::string>& arguments)
        : dialect_(arguments.at(0)),
          habit_(arguments.size() > 1 ? arguments[1] : ""),
          marker_(arguments.size() > 2 ? arguments[2] : ""),
          is_sanmill_(dialect_ == "sanmill") {}

    void on_line(Words words) {
        const std::string greeting = is_sanmill_ ? "uci" : dialect_;
        if (words[0] == greeting) {
            if (habit_ == "mute") return;
            if (habit_.starts_with("ponder")) say("option name Ponder type check default false");
            say("id name Mock\noption name Hash type spin default 4 min 1 max 64\n"
                "option name Clear Hash type button\noption name Flying type check default true\n" +
                greeting + "ok");
        } else if (words[0] == "isready") {
            if (!is_new_game_ || !misbehaves("deaf")) say(is_sanmill_ ? "White to movereadyok" : "readyok");
        } else if (words[0] == (dialect_ == "gbgp" ? "newgame" : greeting + "newgame")) {
            is_new_game_ = true;
        } else if (words[0] == "setoption") {
            if (words[2] == "Flying" || words[2] == "MayFly") rules_.flying = words.back() == "true";
            if (words[2] == "Hash" && words.back() == "0") say("info string error: too small");
        } else if (words[0] == "position") {
            set_position(words);
        } else if (words[0] == "go") {
            go(words);
        } else if (words[0] == "ponderhit") {
            if (!std::exchange(is_searching_, false)) ::_exit(9);
            answer();
        } else if (words[0] == "hello" || words[0] == "debug") {
            say("info string " + join_words(words) + " to you");
        } else if (words[0] == "stop") {
            if (std::exchange(is_searching_, false)) answer();
            // As Sanmill's Rust engine does when the search had just ended.
            if (is_sanmill_) say("info score 0 bestmove none");
        } else {
            if (words[0] == "quit" && habit_ == "linger") hang();
            ::_exit(words[0] == "quit" ? 0 : 9);
        }
    }

private:
    void say(const std::string& lines) const { std::cout << lines << (habit_ == "crlf" ? "\r\n" : "\n") << std::flush; }

    [[nodiscard]] bool misbehaves(std::string_view habit) const {
        return habit_ == habit && (marker_.empty() || ::open(marker_.c_str(), O_CREAT | O_EXCL, 0600) >= 0);
    }

    void set_position(Words words) {
        if (is_searching_) ::_exit(9);
        const auto moves = std::find(words.begin(), words.end(), "moves");
        const std::string text = join_words(Words{words.begin() + 2, moves});
        Result<Setup> setup = Setup{};
        if (words[1] != "startpos") {
            if (words[1] != (dialect_ == "gbgp" ? "pos" : "fen")) ::_exit(9);
            setup = dialect_ == "gbgp" ? parse_gbgp_position(text)
                    : is_sanmill_      ? parse_sanmill_fen(text)
                                       : parse_setup(text);
        }
        game_ = Game{rules_, *setup};
        pending_ = {};
        for (Words rest{moves == words.end() ? moves : moves + 1, words.end()}; !rest.empty();) {
            const bool is_foreign = is_sanmill_ ? parse_move(rest[0])->is_capture() : rest.back().starts_with('x');
            if (is_foreign) ::_exit(9);
            const Move half = *parse_move(rest[0]);
            if (rest.size() == 1 && !legal_moves(game_.position(), rules_).contains(half)) {
                pending_ = half;
                return;
            }
            game_.play(*take_legal_move(rest, game_.position(), rules_));
        }
    }

    // Leaves a child of its own behind too, and tells the marker file the ids of all three generations.
    [[noreturn]] void hang_with_child() const {
        std::signal(SIGTERM, SIG_IGN);
        const pid_t child = ::fork();
        if (child != 0)
            std::ofstream{marker_, std::ios::app} << ::getppid() << ' ' << ::getpid() << ' ' << child << '\n';
        hang();
    }

    void go(Words words) {
        const std::string_view foreign_clock = dialect_ == "ugi" ? "wtime" : "p1time";
        if (std::find(words.begin(), words.end(), foreign_clock) != words.end()) ::_exit(9);
        if (misbehaves("exit")) ::_exit(3);
        if (habit_ == "last-words") {
            std::cerr << std::string(100'000, 'x') << "\nassertion \x1b[31mfailed\n";
            ::_exit(4);
        }
        if (misbehaves("kill")) std::raise(SIGKILL);
        if (misbehaves("hang")) hang();
        if (habit_ == "breed") hang_with_child();
        if (misbehaves("flood")) {
            while (true) std::cout << std::string(4000, 'x') << '\n';
        }
        if (misbehaves("endless-line")) {
            while (true) std::cout << std::string(4000, 'x');
        }
        if (habit_ == "noisy") std::cerr << std::string(100'000, 'x');
        if (habit_ == "dawdle") std::this_thread::sleep_for(std::chrono::milliseconds{5});
        if (misbehaves("illegal")) return say("bestmove a1-g7");
        if (misbehaves("garbage")) return say("bestmove }\x01[");
        if (misbehaves("none")) return say("bestmove none");
        if (habit_ == "claim" && !game_.moves().empty() && pending_.is_none()) return say("info score 0 bestmove draw");
        if (habit_ == "over" && !game_.moves().empty() && pending_.is_none()) return say("info score 0 bestmove none");
        is_searching_ = misbehaves("await-stop") || (words.size() > 1 && words[1] == "ponder");
        if (!is_searching_) answer();
    }

    // Mills come first in the list, so it takes what it can unless it is to be weak.
    void answer() const {
        const MoveList turns = legal_moves(game_.position(), rules_);
        Move move = turns[habit_ == "weak" ? turns.size() - 1 : 0];
        if (habit_ == "keep-stone") move.captured = Point::none;
        if (is_sanmill_) {
            const std::string half =
                pending_.is_none() ? to_text(Move{move.from, move.to}) : "x" + std::string{to_text(move.captured)};
            return say("a banner\ninfo score 5 bestmove " + half + "\nWhite has expanded its lead");
        }
        say("info string no bestmove yet, depth 99\ninfo depth 3 seldepth 5 nodes 70 score " +
            std::string{dialect_ == "gbgp" ? "eval 10" : "cp 100"} + " pv " + to_text(move));
        if (habit_ == "bound") say("info depth 4 score cp -900 upperbound pv " + to_text(move));
        if (habit_ == "bad-pv") say("info pv " + to_text(move) + " " + to_text(move));
        std::string reply = "a1";
        if (habit_.starts_with("ponder")) {
            const MoveList replies = legal_moves(game_.position().after(move), rules_);
            reply = to_text(replies[habit_ == "ponder" ? 0 : replies.size() - 1]);
        }
        say("bestmove " + to_text(move) + (habit_ == "twice" ? "\nbestmove a1-g7" : " ponder " + reply));
    }

    std::string dialect_;
    std::string habit_;
    std::string marker_;
    bool is_sanmill_;
    Rules rules_;
    Game game_;
    Move pending_;
    bool is_new_game_ = false;
    bool is_searching_ = false;
};

}  // namespace
}  // namespace merel

int main(int argc, char** argv) try {
    merel::MockEngine engine{{argv + 1, argv + argc}};
    for (std::string line; std::getline(std::cin, line);) engine.on_line(merel::split_words(line));
} catch (...) {
    return 9;
}
