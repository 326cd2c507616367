#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tests/support/fixtures.hpp"
#include "tools/match/config.hpp"

// A command line is given as one text, with quotes around a word that has spaces.
namespace merel::match {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;
using test::read_file;
using test::write_file;

[[nodiscard]] Config config_of(const std::string& call);

// The -engine flag for mock_engine.cpp, with a space on either side.
[[nodiscard]] std::string mock(const std::string& name, const std::string& habit = "",
                               const std::string& dialect = "uci");
[[nodiscard]] client::EngineSpec mock_spec(const std::string& habit = "", const std::string& dialect = "uci");
// Two mocks that play one pair of very short games. Later flags override these.
inline const std::string short_match = mock("a") + mock("b") + "-each depth=1 -maxmoves 1 -rounds 1 ";

[[nodiscard]] testing::AssertionResult has_text(const std::string& text, const std::string& part);

template <typename Call>
std::string error_from(Call&& call) {
    try {
        static_cast<void>(call());
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no error";
}

// With every `part` replaced. Throws if there is none.
[[nodiscard]] std::string replaced(std::string text, const std::string& part, const std::string& by);

struct Transcript {
    bool succeeded = false;
    std::string results;
    std::string progress;

    // The last ratings, and the figures that follow them.
    [[nodiscard]] std::string figures() const {
        return results.substr(0, results.find("Finished match")).substr(results.rfind("\nElo: "));
    }
};

// Runs matches in this process. The working folder is a new one, in which `merel` is the real program.
class MatchFixture : public testing::Test {
protected:
    MatchFixture() {
        fs::current_path(folder_.path());
        fs::create_symlink(test::merel_program(), "merel");
    }
    ~MatchFixture() override { fs::current_path(usual_folder_); }

    // Does what the flags say, be it a match, a report or a file of openings.
    static Transcript run(const std::string& call, bool is_interrupted = false);
    static Transcript play(const std::string& call, const std::string& pgn = "games.pgn") {
        return run("-pgnout " + pgn + " " + call);
    }
    // What play() throws.
    static std::string refusal(const std::string& call) {
        return error_from([&] { return play(call); });
    }
    // Throws if any is unreadable or illegal.
    static std::vector<Record> games(const std::string& pgn = "games.pgn");

private:
    fs::path usual_folder_ = fs::current_path();
    test::TemporaryFolder folder_;
};

[[nodiscard]] inline std::string last_comment(const Record& record) { return record.notes.rbegin()->second.comment; }

}  // namespace merel::match
