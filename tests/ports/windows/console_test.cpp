// merel.exe as a person at a console meets it.
#include "tests/ports/windows/support.hpp"

namespace merel::test {
namespace {

using platform::handle_of;

class AtAConsole : public OnWindows {
protected:
    // The test joins the program's console, to type there and read the screen. Its own streams are not a console's.
    void start(const std::string& arguments) {
        std::wstring command = platform::widen("merel " + arguments);
        STARTUPINFOW startup{.cb = sizeof startup};
        PROCESS_INFORMATION child{};
        FreeConsole();
        SetConsoleCtrlHandler(nullptr, FALSE);
        ASSERT_TRUE(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr,
                                   home.c_str(), &startup, &child));
        CloseHandle(child.hThread);
        child_ = platform::adopt(child.hProcess, "merel");
        ASSERT_TRUE(eventually([&] { return AttachConsole(child.dwProcessId); }));
        SetConsoleCtrlHandler(nullptr, TRUE);
    }

    void TearDown() override {
        TerminateProcess(handle_of(child_), 1);
        static_cast<void>(exit_status());
        FreeConsole();
    }

    static void type(std::wstring_view text) {
        for (const wchar_t letter : text) {
            const auto key = static_cast<WORD>(letter == L'\r' ? VK_RETURN : 0);
            send({.EventType = KEY_EVENT,
                  .Event = {
                      .KeyEvent = {.bKeyDown = TRUE, .wRepeatCount = 1, .wVirtualKeyCode = key, .uChar = {letter}}}});
        }
    }

    static void click(COORD place) {
        for (const DWORD buttons : {FROM_LEFT_1ST_BUTTON_PRESSED, 0})
            send({.EventType = MOUSE_EVENT, .Event = {.MouseEvent = {place, buttons}}});
    }

    // The rows of whichever screen buffer is shown.
    static std::vector<std::wstring> rows() {
        const platform::File buffer = open_device(L"CONOUT$");
        CONSOLE_SCREEN_BUFFER_INFO state{};
        GetConsoleScreenBufferInfo(handle_of(buffer), &state);
        std::vector<std::wstring> all;
        for (SHORT row = 0; row <= state.srWindow.Bottom; ++row) {
            std::wstring& text = all.emplace_back(state.dwSize.X, L' ');
            DWORD size = 0;
            ReadConsoleOutputCharacterW(handle_of(buffer), text.data(), state.dwSize.X, {0, row}, &size);
        }
        return all;
    }

    static testing::AssertionResult shows(const std::string& wanted) {
        std::string screen;
        const bool found = eventually([&] {
            screen.clear();
            for (const std::wstring& row : rows()) screen += platform::narrow(row) + '\n';
            return screen.find(wanted) != std::string::npos;
        });
        return found ? testing::AssertionSuccess() : testing::AssertionFailure() << screen;
    }

    [[nodiscard]] DWORD exit_status() const {
        DWORD status = STILL_ACTIVE;
        eventually([&] { return !GetExitCodeProcess(handle_of(child_), &status) || status != STILL_ACTIVE; });
        return status;
    }

private:
    static platform::File open_device(const wchar_t* name) {
        return platform::adopt(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                           nullptr, OPEN_EXISTING, 0, nullptr),
                               "the console");
    }

    static void send(const INPUT_RECORD& record) {
        DWORD count = 0;
        ASSERT_TRUE(WriteConsoleInputW(handle_of(open_device(L"CONIN$")), &record, 1, &count));
    }

    platform::File child_;
};

TEST_F(AtAConsole, TheEngineReadsTypedLines) {
    start("");
    type(L"position startpos moves é\r");
    EXPECT_TRUE(shows("info string error"));
    EXPECT_TRUE(shows(R"('\xc3\xa9')"));
    type(L"\x1A\r");
    EXPECT_EQ(exit_status(), 0U);
}

TEST_F(AtAConsole, APlainGameIsSavedUnderATypedName) {
    start("play --plain --two-players");
    type(L"d6\rsave Zoë九.pgn\r\x1A\r");
    EXPECT_EQ(exit_status(), 0U);
    EXPECT_THAT(read_file(home / "Zoë九.pgn"), testing::HasSubstr("1. d6"));
}

TEST_F(AtAConsole, AGameByKeyboardAndMouseIsKeptAtControlC) {
    start("play --two-players");
    ASSERT_TRUE(shows("Blue"));
    type(L"d6\r");
    ASSERT_TRUE(shows("Blue placed a stone on d6"));
    // The first point on the board's top row is a7.
    const std::vector<std::wstring> screen = rows();
    const auto top = std::ranges::find_if(screen, [](const auto& row) { return row.find(L'─') != row.npos; });
    ASSERT_NE(top, screen.end());
    click({static_cast<SHORT>(top->find(L'─') - 1), static_cast<SHORT>(top - screen.begin())});
    ASSERT_TRUE(shows("White placed a stone on a7"));

    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    EXPECT_EQ(exit_status(), STATUS_CONTROL_C_EXIT);
    EXPECT_TRUE(shows("The game is kept"));
    EXPECT_THAT(read_file(home / "merel" / "last-game.pgn"), testing::HasSubstr("1. d6 a7"));
}

TEST_F(AtAConsole, ControlCEndsAMatchInGoodOrder) {
    start("match -engine name=a -engine name=b -each nodes=1000 -rounds 100000 -pgnout file=games.pgn");
    ASSERT_TRUE(eventually([&] { return exists(home / "games.pgn") && file_size(home / "games.pgn") > 0; }));
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    EXPECT_NE(exit_status(), STILL_ACTIVE);
    EXPECT_TRUE(shows("Tournament was interrupted"));
    EXPECT_THAT(read_file(home / "games.pgn"), testing::Not(testing::HasSubstr("abandoned")));
}

}  // namespace
}  // namespace merel::test
