#include <gmock/gmock.h>

#include <array>

#include "engine/platform/atomic_file.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::platform {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
protected:
    [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator{folder.path()}, {}); }

    test::TemporaryFolder folder;
    fs::path path = folder.path() / "games.pgn";
};

TEST_F(Files, ReadingStopsAtTheEnd) {
    test::write_file(path, "abcdef");
    std::array<std::uint8_t, 4> bytes{};
    EXPECT_EQ(File(path, File::Mode::read).read_at(4, bytes), 2U);
    EXPECT_THAT(bytes, testing::ElementsAre('e', 'f', 0, 0));
}

TEST_F(Files, OneHolderAtATimeHasTheLock) {
    File first{path, File::Mode::append};
    const File second{path, File::Mode::append};
    EXPECT_TRUE(first.try_lock());
    EXPECT_FALSE(second.try_lock());
    first.close();
    EXPECT_TRUE(second.try_lock());
}

TEST_F(Files, OneHolderAtATimeHasAFolder) {
    const auto is_free = [&] { return File{folder.path(), File::Mode::folder}.try_lock(); };
    File first{folder.path(), File::Mode::folder};
    EXPECT_TRUE(first.try_lock());
    EXPECT_FALSE(is_free());
    EXPECT_FALSE(is_free());
    first.close();
    EXPECT_TRUE(is_free());
}

TEST_F(Files, TheOldContentsStayUntilTheCommit) {
    test::write_file(path, "old");
    AtomicFile{path}.write("never committed");
    EXPECT_EQ(test::read_file(path), "old");
    EXPECT_EQ(file_count(), 1);
    replace_file(path, "new");
    EXPECT_EQ(test::read_file(path), "new");
    EXPECT_EQ(file_count(), 1);
}

#ifndef _WIN32
TEST_F(Files, ReplacingKeepsLinksAndPermissions) {
    test::write_file(path, "old");
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(path.filename(), folder.path() / "link");
    replace_file(folder.path() / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder.path() / "link"));
    EXPECT_EQ(test::read_file(path), "new");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}
#endif

TEST_F(Files, AFailureNamesTheFile) {
    EXPECT_THAT([&] { replace_file(path / "below", "new", "cannot write it"); },
                testing::ThrowsMessage<std::system_error>(testing::StartsWith("cannot write it: No such file")));
}

}  // namespace
}  // namespace merel::platform
