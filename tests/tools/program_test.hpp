#pragma once

#include <gmock/gmock.h>

#include "tests/support/fixtures.hpp"
#include "tests/support/wire.hpp"

namespace merel::test {

// For tests that run the program as a user does.
class ProgramTest : public testing::Test {
protected:
    // A shell runs `before` and reads the arguments. The folder is the program's working, data and state folder. Errors
    // go to `output` too, and a server is stopped once it listens.
    int merel(const std::string& arguments, const std::string& input = "", const std::string& before = ":") {
        write_file(folder.path() / "input", input);
        const std::string start =
            R"(; cd "$1"; export MEREL="$0" XDG_DATA_HOME="$1" XDG_STATE_HOME="$1"; exec <input "$0" )";
        Spawned program{{"/bin/sh", "-c", before + start + arguments, merel_program().string(), folder.path().string()},
                        make_pipe().read_end};
        output.clear();
        while (const auto line = program.output().next_line()) {
            output += *line + '\n';
            if (line->starts_with("Listening on")) program.signal(SIGTERM);
        }
        return program.wait();
    }

    void expect(const std::string& arguments, int status, const testing::Matcher<const std::string&>& says) {
        EXPECT_EQ(merel(arguments), status) << arguments << '\n' << output;
        EXPECT_THAT(output, says) << arguments;
    }

    // Three against three, without the time of a solve.
    void copy_smallest() const {
        std::filesystem::create_directories(tables);
        std::filesystem::copy(data_file("release-1.0/tables/fly-50-3v3.mtb"), smallest);
    }

    const TemporaryFolder folder;
    const std::filesystem::path tables = folder.path() / "merel/tables";
    const std::filesystem::path smallest = tables / "fly-50-3v3.mtb";
    std::string output;
};

using TableCommands = ProgramTest;

}  // namespace merel::test
