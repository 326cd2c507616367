#include <gmock/gmock.h>
#include <merel.h>

#include <array>
#include <thread>

#include "engine/searcher.hpp"
#include "protocol/notation/state.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using testing::HasSubstr;

constexpr const char* three_each = "WW.W..../...B..B./..B..... w 0 0 0";

class CInterface : public testing::Test {
protected:
    void TearDown() override {
        merel_searcher_free(searcher);
        merel_game_free(game);
    }
    void set_up(const char* position, const merel_rules* rules = nullptr) {
        merel_game_free(game);
        game = merel_game_new(position, rules, &error);
    }
    merel_status search(const merel_search_options& options) {
        return merel_search(searcher, game, &options, &best, &error);
    }

    merel_error error{};
    merel_line best{};
    merel_game* game = merel_game_new(nullptr, nullptr, nullptr);
    merel_searcher* searcher = merel_searcher_new(0, 0, nullptr);
};

TEST_F(CInterface, PlaysAGameToItsEnd) {
    std::mt19937_64 random{1};
    const Game played = random_game(random, 1000);
    for (const Move move : played.moves()) ASSERT_EQ(merel_game_play(game, to_text(move).c_str(), &error), MEREL_OK);
    std::string state(merel_game_state(game, nullptr, 0), ' ');
    merel_game_state(game, state.data(), state.size() + 1);
    EXPECT_EQ(state, to_state_json(played));
    EXPECT_NE(merel_game_result(game), MEREL_PLAYING);
    EXPECT_EQ(merel_game_play(game, "d6", &error), MEREL_BAD_INPUT);
    EXPECT_THAT(error.message, HasSubstr("the game is over"));
    EXPECT_EQ(search({}), MEREL_OK);
    EXPECT_EQ(best.pv_length, 0U);
    EXPECT_EQ(merel_game_undo(game), 1);
    EXPECT_EQ(merel_game_result(game), MEREL_PLAYING);
}

TEST_F(CInterface, WritesNoMoreThanFits) {
    std::array<char, 6> text{'x', 'x', 'x', 'x', 'x', 'x'};
    EXPECT_EQ(merel_game_position(game, text.data(), 5), to_text(merel::Setup{}).size());
    EXPECT_THAT(text, testing::ElementsAre('.', '.', '.', '.', '\0', 'x'));
    std::array<merel_move, 2> moves{};
    EXPECT_EQ(merel_game_moves(game, moves.data(), 1), 24U);
    EXPECT_STREQ(moves[0].text, "a7");
    EXPECT_STREQ(moves[1].text, "");
}

TEST_F(CInterface, BadInputIsAValueWithAMessage) {
    const auto expect_refusal = [&](bool refused, const std::string& words) {
        EXPECT_TRUE(refused) << words;
        EXPECT_THAT(error.message, HasSubstr(words));
    };
    const merel_rules negative{1, -1, 1};
    expect_refusal(merel_game_new("hello", nullptr, &error) == nullptr, "'hello'");
    expect_refusal(merel_game_new(nullptr, &negative, &error) == nullptr, "no_mill_limit");
    expect_refusal(merel_game_copy(nullptr, &error) == nullptr, "game is NULL");
    expect_refusal(merel_game_play(game, "d6-d5", &error) == MEREL_BAD_INPUT, "must place");
    expect_refusal(merel_game_play(game, nullptr, &error) == MEREL_BAD_INPUT, "move is NULL");
    expect_refusal(merel_searcher_new(std::size_t{1} << 30, 1, &error) == nullptr, "memory");
    expect_refusal(merel_tables_open("/no/such/folder", nullptr, &error) == nullptr, "/no/such/folder");
    expect_refusal(merel_tables_open(TemporaryFolder{}.path().string().c_str(), nullptr, &error) == nullptr,
                   "no tables");
    expect_refusal(search({.depth = -1}) == MEREL_BAD_INPUT, "negative");
    expect_refusal(search({.depth = 1, .on_line = [](const merel_line*, void*) -> int { throw 1; }}) == MEREL_FAILED,
                   "callback");
    EXPECT_EQ(merel_game_undo(game), 0);
}

TEST_F(CInterface, SearchesTheSameNodesAsTheEngine) {
    const Report report = Searcher{}.run(Game{}, {.depth = 7});
    ASSERT_EQ(search({.depth = 7}), MEREL_OK);
    EXPECT_EQ(best.nodes, report.nodes);
    EXPECT_EQ(best.pv[0].text, to_text(report.best_move()));

    ASSERT_EQ(search({.level = MEREL_EASY, .seed = 5}), MEREL_OK);
    EXPECT_EQ(best.pv[0].text, to_text(Searcher{}.run(Game{}, {}, {.level = Level::easy, .seed = 5}).best_move()));
}

TEST_F(CInterface, TheCallbackSeesEachLineAndMayStop) {
    std::vector<int> ranks;
    const auto on_line = [](const merel_line* line, void* seen) -> int {
        static_cast<std::vector<int>*>(seen)->push_back(line->rank);
        return line->depth == 2;
    };
    ASSERT_EQ(search({.depth = 100, .multi_pv = 2, .on_line = on_line, .context = &ranks}), MEREL_OK);
    ranks.resize(4);
    EXPECT_THAT(ranks, testing::ElementsAre(1, 2, 1, 2));
    EXPECT_LE(best.depth, 3);
}

TEST_F(CInterface, TheCallbackCannotSearchWithTheSameSearcher) {
    std::function<void()> search_again = [&] {
        EXPECT_EQ(search({.depth = 1}), MEREL_BAD_INPUT);
        EXPECT_THAT(error.message, HasSubstr("already searching"));
    };
    const auto on_line = [](const merel_line*, void* work) {
        (*static_cast<std::function<void()>*>(work))();
        return 0;
    };
    ASSERT_EQ(search({.depth = 3, .on_line = on_line, .context = &search_again}), MEREL_OK);
    EXPECT_EQ(best.depth, 3);
    EXPECT_EQ(search({.depth = 1}), MEREL_OK);
}

TEST_F(CInterface, AnotherThreadStopsASearchWithNoLimit) {
    merel_stop* stop = merel_stop_new(&error);
    std::jthread stopper{[stop] { merel_stop_request(stop); }};
    EXPECT_EQ(search({.stop = stop}), MEREL_OK);
    EXPECT_GT(best.pv_length, 0U);
    stopper.join();
    merel_stop_free(stop);
}

TEST_F(CInterface, ProbesTablesAndPlaysFromThem) {
    merel_tables* tables = merel_tables_open(data_file("release-1.0/tables").string().c_str(), nullptr, &error);
    merel_value value{};
    EXPECT_EQ(merel_tables_probe(tables, game, &value, &error), MEREL_NOT_IN_TABLES);
    set_up(three_each);
    ASSERT_EQ(merel_tables_probe(tables, game, &value, &error), MEREL_OK);
    EXPECT_THAT(value, testing::FieldsAre(1, 1));
    ASSERT_EQ(search({.depth = 1, .tables = tables}), MEREL_OK);
    EXPECT_TRUE(best.exact && best.mate == 1);

    const merel_rules no_flying{0, 50, 1};
    set_up(three_each, &no_flying);
    EXPECT_EQ(merel_tables_probe(tables, game, &value, &error), MEREL_BAD_INPUT);
    EXPECT_THAT(error.message, HasSubstr("the game has flying off"));
    merel_tables_free(tables);
}

}  // namespace
}  // namespace merel::test
