#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "protocol/text/words.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::analyse {

// Only g7 stops White's mill, so Black's first turn loses a game that the second ends.
inline const std::string blunder_setup = "WW.W..../...B..B./..B...W. b 0 0 0";
inline const std::string blunder_game = "[FEN \"" + blunder_setup + "\"]\n1... b2-d2 2. g4-g7xd2 1-0\n";

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

class ShellTest : public testing::Test {
protected:
    // Runs a shell command in a folder where the file `in` holds `input`. There `analyse` is a quick `merel analyse`.
    int shell(const std::string& command, const std::string& input = "") {
        test::write_file(folder.path() / "in", input);
        const std::string script =
            "cd '" + folder.path().string() + "' && PATH='" + test::merel_program().parent_path().string() +
            "':$PATH && analyse() { merel analyse --depth 3 --hash 1 \"$@\"; } && (" + command + ") <in >out 2>err";
        const int status = std::system(script.c_str());
        out = file("out");
        err = file("err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string file(const std::string& name) const { return test::read_file(folder.path() / name); }
    [[nodiscard]] bool exists(const std::string& name) const { return std::filesystem::exists(folder.path() / name); }

    [[nodiscard]] std::vector<nlohmann::json> rows() const {
        std::vector<nlohmann::json> parsed;
        std::istringstream lines{out};
        for (std::string line; std::getline(lines, line);) parsed.push_back(nlohmann::json::parse(line));
        return parsed;
    }

    test::TemporaryFolder folder;
    std::string out;
    std::string err;
};

}  // namespace merel::analyse
