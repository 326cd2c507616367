#pragma once

#include <gmock/gmock.h>

#include "tests/support/fixtures.hpp"
#include "tests/support/wire.hpp"

namespace merel::test {

class TableCommands : public testing::Test {
protected:
    // Runs merel with the folder as its data folder, after a shell command. Errors go to `output` too.
    int merel(const std::string& arguments, const std::string& input = "", const std::string& before = ":") {
        write_file(folder.path() / "input", input);
        Spawned program{
            {"/bin/sh", "-c", before + R"(; cd "$1"; export XDG_DATA_HOME="$1"; exec <input "$0" )" + arguments,
             merel_program().string(), folder.path().string()},
            make_pipe().read_end};
        output.clear();
        while (const auto line = program.output().next_line()) output += *line + '\n';
        return program.wait();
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

}  // namespace merel::test
