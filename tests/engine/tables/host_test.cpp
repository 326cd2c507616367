#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "engine/platform/file.hpp"
#include "engine/searcher.hpp"
#include "engine/tables/open_files.hpp"
#include "tests/engine/tables/small_tables.hpp"
#include "tests/support/fixtures.hpp"

// The engine as a guest in a program that has few descriptors, changes its folder, or forks.
namespace merel::tables {
namespace {

using namespace test;

constexpr int few_descriptors = 128;

std::size_t open_descriptors() {
    std::size_t open = 0;
    for (int number = 0; number < few_descriptors; ++number) open += ::fcntl(number, F_GETFD) >= 0 ? 1 : 0;
    return open;
}

// Takes every descriptor that is left, for as long as it lives.
class NoDescriptors {
public:
    NoDescriptors() {
        ::getrlimit(RLIMIT_NOFILE, &usual_);
        const rlimit low{few_descriptors, usual_.rlim_max};
        ::setrlimit(RLIMIT_NOFILE, &low);
        for (int number = ::dup(STDERR_FILENO); number >= 0; number = ::dup(STDERR_FILENO))
            taken_.emplace_back(number, "");
    }
    ~NoDescriptors() { ::setrlimit(RLIMIT_NOFILE, &usual_); }
    NoDescriptors(const NoDescriptors&) = delete;
    NoDescriptors& operator=(const NoDescriptors&) = delete;

    void give_one_back() { taken_.pop_back(); }

private:
    rlimit usual_{};
    std::vector<platform::File> taken_;
};

int answers_in_every_table(const Tablebase& solved, std::mt19937_64& random) {
    return static_cast<int>(std::ranges::count_if(
        tables_up_to(7), [&](TableId id) { return solved.probe({position_in(id, random)}).has_value(); }));
}

TEST(Host, FewFilesStayOpenAndOneIsEnough) {
    const Tablebase solved{small_tables(), {}};
    const std::size_t before = open_descriptors();
    std::mt19937_64 random{1};
    ASSERT_GT(tables_up_to(7).size(), OpenFiles::most_open);
    EXPECT_EQ(answers_in_every_table(solved, random), std::ssize(tables_up_to(7)));
    EXPECT_EQ(open_descriptors() - before, OpenFiles::most_open);

    const Tablebase cramped{small_tables(), {}};
    NoDescriptors shortage;
    // A sanitizer needs two of its own to look at an exception.
    for (int spare = 0; spare < 3; ++spare) shortage.give_one_back();
    EXPECT_EQ(answers_in_every_table(cramped, random), std::ssize(tables_up_to(7)));
}

TEST(Host, AFolderThatIsAwayForAWhileIsUsedAgain) {
    const TemporaryFolder home;
    const std::filesystem::path folder = home.path() / "tables";
    const Game game = game_from("W..W...B/.B...W../..B...W. w 0 0 0");
    const SearchOptions options{.tables = std::make_shared<Tablebase>(folder, Rules{}), .built_in_endings = false};
    const auto expect_told = [&] {
        const Report report = Searcher{1}.run(game, {.depth = 2}, options);
        EXPECT_FALSE(report.lines.at(0).exact);
        EXPECT_EQ(report.unread_table.value_or(TableProblem{.fault = TableFault::stray}).fault, TableFault::unreadable);
        EXPECT_FALSE(options.tables->take_problems().empty());
    };
    std::filesystem::create_symlink(folder, folder);  // so it cannot be listed
    expect_told();
    expect_told();
    std::filesystem::remove(folder);
    std::filesystem::create_directory(folder);
    copy_small_tables(folder);
    ASSERT_TRUE(options.tables->probe(game_from("W..W...B/.B...W../..B..... w 0 0 0").current()));

    std::filesystem::rename(folder, home.path() / "away");
    expect_told();
    expect_told();
    std::filesystem::rename(home.path() / "away", folder);
    const Report report = Searcher{1}.run(game, {.depth = 2}, options);
    EXPECT_TRUE(report.lines.at(0).exact);
    EXPECT_FALSE(report.unread_table);
}

TEST(Host, TheWorkingFolderMayChange) {
    const std::filesystem::path usual = std::filesystem::current_path();
    std::filesystem::current_path(small_tables().parent_path());
    const Tablebase solved{small_tables().filename(), {}};
    std::filesystem::current_path(usual);
    EXPECT_TRUE(solved.probe(game_from("W..W...B/.B...W../..B..... w 0 0 0").current()));
}

TEST(Host, AForkedChildSearchesProbesAndCleansUp) {
    auto searcher = std::make_unique<Searcher>(1);
    auto unused = std::make_unique<Searcher>(1);
    ASSERT_TRUE(searcher->set_threads(2) && unused->set_threads(2));
    const Tablebase solved{small_tables(), {}};
    // So that some forks find a lock of the tables held.
    const std::jthread prober{[&](const std::stop_token& stop) {
        std::mt19937_64 random{1};
        const merel::Setup setup{position_in({3, 3}, random)};
        while (!stop.stop_requested()) static_cast<void>(solved.probe_verdict(setup));
    }};
    for (int child = 0; child < 5; ++child) {
        static_cast<void>(searcher->run(game_from("", "d6 f4 b4 d2 c4 a4"), {.depth = 3}));
        const pid_t process = ::fork();
        if (process == 0) {
            ::alarm(60);
            std::mt19937_64 random{1};
            const Report report = searcher->run(game_from("", "d6 f4 b4 d2 c4 a4"), {.depth = 3});
            const bool works = report.failed_helpers == 0 && solved.probe_verdict({position_in({3, 3}, random)});
            searcher.reset();
            unused.reset();
            ::_exit(works ? 0 : 1);
        }
        int status = -1;
        ::waitpid(process, &status, 0);
        ASSERT_EQ(status, 0);
    }
}

}  // namespace
}  // namespace merel::tables
