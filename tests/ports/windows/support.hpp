#pragma once

#include <gmock/gmock.h>

#include <thread>

#include "engine/platform/windows/win32.hpp"
#include "protocol/client/platform/process.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {

// Far more than anything takes, so that no test hangs.
inline constexpr std::chrono::seconds patience{120};

template <typename Condition>
bool eventually(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    return true;
}

// A home folder whose name fits no one code page, with a copy of the program in it.
class OnWindows : public testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directory(home);
        std::filesystem::copy_file(merel_program(), program);
        SetEnvironmentVariableW(L"LOCALAPPDATA", home.c_str());
    }

    [[nodiscard]] std::string in_home(const std::string& name) const { return (home / name).string(); }

    TemporaryFolder folder;
    std::filesystem::path home = folder.path() / "José Müller 九子棋";
    std::filesystem::path program = home / "mérel.exe";
};

}  // namespace merel::test
