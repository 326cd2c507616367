#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/tools/analyse/reviews.hpp"

namespace merel::analyse {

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
