#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "protocol/record/record.hpp"
#include "tests/support/fixtures.hpp"
#include "tools/match/settings/config.hpp"

namespace merel::match {

using Strings = std::vector<std::string>;

[[nodiscard]] Strings operator+(Strings left, const Strings& right);
// Split at spaces.
[[nodiscard]] Strings flags_of(std::string_view text);
[[nodiscard]] Config config_of(const Strings& arguments);

// The -engine flag for mock_engine.cpp.
[[nodiscard]] Strings mock(const std::string& name, const std::string& habit = "", const std::string& dialect = "uci");
[[nodiscard]] client::EngineSpec mock_spec(const std::string& habit = "", const std::string& dialect = "uci");
// The same flag for the real program.
[[nodiscard]] Strings merel_engine(const std::string& name, const std::string& settings = "");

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

    // The last ratings, and what follows them.
    [[nodiscard]] std::string figures() const { return results.substr(results.rfind("\nElo: ")); }
};

// Runs matches in this process, with their files in a folder of their own.
class MatchFixture : public testing::Test {
protected:
    [[nodiscard]] std::string path(const std::string& name) const { return folder_.path() / name; }
    // Does what the flags say, be it a match, a report or a file of openings.
    static Transcript run(const Strings& arguments, bool stops_at_start = false);
    [[nodiscard]] Transcript play(const Strings& arguments, const std::string& pgn = "games.pgn") const;
    // Throws if any is unreadable or illegal.
    [[nodiscard]] std::vector<Record> games(const std::string& pgn = "games.pgn") const;

private:
    test::TemporaryFolder folder_;
};

[[nodiscard]] std::string last_comment(const Record& record);

}  // namespace merel::match
