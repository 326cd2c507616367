#include <gmock/gmock.h>
#include <merel.h>

#include <array>
#include <thread>
#include <utility>

#include "engine/searcher.hpp"
#include "protocol/notation/state.hpp"
#include "tests/support/fixtures.hpp"

namespace merel::test {
namespace {

using testing::HasSubstr;

constexpr const char* three_each = "WW.W..../...B..B./..B..... w 0 0 0";
constexpr const char* not_built_in = "W.W.W.W./B.B.B.B./.W...... w 0 0 0";

merel_rules rules_for(merel_variant variant, bool full_board_draws = false) {
    merel_rules rules = merel_default_rules();
    rules.variant = variant;
    rules.full_board_draws = full_board_draws;
    return rules;
}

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
    [[nodiscard]] std::string state() const {
        std::string text(merel_game_state(game, nullptr, 0), ' ');
        merel_game_state(game, text.data(), text.size() + 1);
        return text;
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
    EXPECT_EQ(state(), to_state_json(played));
    EXPECT_NE(merel_game_result(game), MEREL_PLAYING);
    EXPECT_EQ(merel_game_play(game, "d6", &error), MEREL_BAD_INPUT);
    EXPECT_THAT(error.message, HasSubstr("the game is over"));
    EXPECT_EQ(search({}), MEREL_OK);
    EXPECT_EQ(best.pv_length, 0U);
    EXPECT_EQ(merel_game_undo(game), 1);
    EXPECT_EQ(merel_game_result(game), MEREL_PLAYING);
}

TEST_F(CInterface, PlaysAndSearchesEachVariantAsTheEngineDoes) {
    for (const Variant variant : all_variants) {
        merel_rules rules = merel_default_rules();
        ASSERT_EQ(merel_variant_parse(std::string{title_of(variant)}.c_str(), &rules.variant, &error), MEREL_OK);
        set_up(nullptr, &rules);
        std::mt19937_64 random{1};
        const Game played = random_game(random, 12, {.variant = variant});
        for (const Move move : played.moves()) {
            ASSERT_EQ(merel_game_play(game, to_text(move).c_str(), &error), MEREL_OK);
        }
        merel_game* const original = std::exchange(game, merel_game_copy(game, &error));
        merel_game_free(original);
        EXPECT_EQ(state(), to_state_json(played));
        ASSERT_EQ(search({.depth = 4}), MEREL_OK);
        EXPECT_EQ(best.nodes, Searcher{}.run(played, {.depth = 4}).nodes);
    }
}

TEST_F(CInterface, HouseRulesAreTheUsualOnesAtZero) {
    merel_rules rules = merel_default_rules();
    rules.double_mill_takes_two = 1;
    rules.take_from_mills = MEREL_TAKE_ALWAYS;
    rules.max_plies = 1;
    set_up(std::string{double_mill}.c_str(), &rules);
    ASSERT_EQ(merel_game_play(game, "f6xa1xd1", &error), MEREL_OK);
    EXPECT_EQ(merel_game_result(game), MEREL_DRAWN);

    rules = merel_default_rules();
    rules.variant = MEREL_MORABARABA;
    for (const auto& [limit, result] : {std::pair{0, MEREL_DRAWN}, {11, MEREL_PLAYING}, {MEREL_NONE, MEREL_PLAYING}}) {
        rules.endgame_limit = limit;
        set_up("W...B.../.W.B.B../B...W... w 0 0 10", &rules);
        EXPECT_EQ(merel_game_result(game), result) << limit;
    }
    rules.repetitions = 1;
    EXPECT_EQ(merel_game_new(nullptr, &rules, &error), nullptr);
    EXPECT_THAT(error.message, HasSubstr("repetitions"));
}

TEST_F(CInterface, ZeroedAndDefaultRulesAreNineMensMorris) {
    for (const merel_rules rules : {merel_rules{}, merel_default_rules()}) {
        set_up(nullptr, &rules);
        EXPECT_THAT(state(), HasSubstr(R"("variant":"nine")"));
    }
}

TEST_F(CInterface, AFullBoardLosesOrDraws) {
    const char* const nearly_full = "WBWBWBWB/BWBWBWBW/WBWBWBW. b 0 1 23";
    set_up(nearly_full);
    EXPECT_THAT(error.message, HasSubstr("at most nine"));
    for (const bool draws : {false, true}) {
        const merel_rules rules = rules_for(MEREL_TWELVE, draws);
        set_up(nearly_full, &rules);
        ASSERT_EQ(merel_game_play(game, "c4", &error), MEREL_OK);
        EXPECT_EQ(merel_game_result(game), draws ? MEREL_DRAWN : MEREL_BLACK_WON);
    }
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
    merel_rules unknown = rules_for(static_cast<merel_variant>(4));
    expect_refusal(merel_game_new(nullptr, &unknown, &error) == nullptr, "MEREL_MORABARABA, not 4");
    expect_refusal(merel_variant_parse("six", &unknown.variant, &error) == MEREL_BAD_INPUT, "does not play 'six'");
    expect_refusal(merel_variant_parse(nullptr, &unknown.variant, &error) == MEREL_BAD_INPUT, "name is NULL");
    expect_refusal(merel_variant_parse("nine", nullptr, &error) == MEREL_BAD_INPUT, "variant is NULL");
    expect_refusal(merel_game_copy(nullptr, &error) == nullptr, "game is NULL");
    expect_refusal(merel_game_play(game, "d6-d5", &error) == MEREL_BAD_INPUT, "must place");
    expect_refusal(merel_game_play(game, nullptr, &error) == MEREL_BAD_INPUT, "move is NULL");
    expect_refusal(merel_searcher_new(std::size_t{1} << 30, 1, &error) == nullptr, "memory");
    expect_refusal(merel_tables_open("/no/such/folder", nullptr, &error) == nullptr, "/no/such/folder");
    expect_refusal(merel_tables_open(TemporaryFolder{}.path().string().c_str(), nullptr, &error) == nullptr,
                   "no tables");
    expect_refusal(search({.depth = -1}) == MEREL_BAD_INPUT, "negative");
    expect_refusal(search({.level = MEREL_SKILL, .skill = 21}) == MEREL_BAD_INPUT, "skill must be");
    expect_refusal(search({.skill = 5}) == MEREL_BAD_INPUT, "MEREL_SKILL");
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

TEST_F(CInterface, PlaysAtASkill) {
    for (const int skill : {0, 16, MEREL_MAX_SKILL}) {
        const Report report = Searcher{}.run(Game{}, {.depth = 5}, {.seed = 5, .skill = skill});
        merel_searcher_clear(searcher);
        ASSERT_EQ(search({.depth = 5, .level = MEREL_SKILL, .seed = 5, .skill = skill}), MEREL_OK);
        EXPECT_EQ(best.nodes, report.nodes);
        EXPECT_EQ(best.pv[0].text, to_text(report.best_move()));
    }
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
    set_up(not_built_in);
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

TEST_F(CInterface, TakesAPocketFileByItsPathItsBytesOrAReader) {
    std::string file = read_file(data_file("version-1.mpk"));
    const merel_read read = [](void* user, uint64_t offset, void* bytes, size_t size) -> int64_t {
        const std::string& all = *static_cast<std::string*>(user);
        return all.empty() ? -1
                           : static_cast<int64_t>(
                                 all.copy(static_cast<char*>(bytes), size, std::min<uint64_t>(offset, all.size())));
    };
    set_up("BBBWWW../WB.....W/........ w 0 0 0");
    for (merel_tables* tables : {merel_tables_open(data_file("version-1.mpk").string().c_str(), nullptr, &error),
                                 merel_tables_open_bytes(file.data(), file.size(), nullptr, &error),
                                 merel_tables_open_reader(read, &file, nullptr, &error)}) {
        merel_value value{};
        EXPECT_EQ(merel_tables_probe(tables, game, &value, &error), MEREL_OK);
        EXPECT_THAT(value, testing::FieldsAre(1, 29));
        merel_tables_free(tables);
    }
    EXPECT_EQ(merel_tables_open_bytes(file.data(), file.size() - 1, nullptr, &error), nullptr);
    EXPECT_THAT(error.message, HasSubstr("is truncated"));
    file.clear();
    EXPECT_EQ(merel_tables_open_reader(read, &file, nullptr, &error), nullptr);
    EXPECT_THAT(error.message, HasSubstr("cannot read <reader>"));
}

TEST_F(CInterface, ASearchTellsOfATableThatItDidWithout) {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "fly-50-3v3.mtb";
    write_file(file, "not a table");
    merel_tables* tables = merel_tables_open(folder.path().string().c_str(), nullptr, &error);
    set_up("....W.../......../BB.W.BW. w 0 0 0");
    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(search({.depth = 1, .tables = tables}), MEREL_OK);
        EXPECT_THAT(error.message, HasSubstr("fly-50-3v3.mtb is foreign"));
    }
    write_file(file, read_file(data_file("release-1.0/tables/fly-50-3v3.mtb")));
    EXPECT_EQ(search({.depth = 1, .tables = tables}), MEREL_OK);
    EXPECT_STREQ(error.message, "");
    merel_tables_free(tables);
}

TEST_F(CInterface, ProbesWhatIsBuiltInAndSaysWhatItLacks) {
    merel_full_value value{};
    set_up(three_each);
    ASSERT_EQ(merel_probe(nullptr, game, &value, &error), MEREL_OK);
    EXPECT_THAT(value, testing::FieldsAre(1, 1, 1, 1));

    const TemporaryFolder folder;
    write_file(folder.path() / "fly-50-5v4.mtb", "not a table");
    merel_tables* tables = merel_tables_open(folder.path().string().c_str(), nullptr, &error);
    set_up(not_built_in);
    ASSERT_EQ(merel_probe(tables, game, &value, &error), MEREL_OK);
    EXPECT_THAT(value, testing::FieldsAre(0, 0, -1, -1));
    EXPECT_THAT(error.message, HasSubstr("fly-50-5v4.mtb is foreign"));
    merel_tables_free(tables);
}

TEST_F(CInterface, ASessionAnswersBeforeItReturnsAndHearsAnotherThread) {
    std::vector<std::string> lines;
    merel_session* session = nullptr;
    std::function<void(std::string)> hear = [&](const std::string& line) {
        lines.push_back(line);
        if (line == "readyok") std::jthread{[&] { EXPECT_EQ(merel_session_send(session, "stop", nullptr), MEREL_OK); }};
        if (line.starts_with("fen")) throw std::runtime_error{"no room"};
    };
    const auto on_line = [](const char* line, void* work) { (*static_cast<decltype(hear)*>(work))(line); };
    session = merel_session_new(on_line, &hear, &error);
    EXPECT_EQ(merel_session_send_record(
                  session, "[White \"A\"]\n\n1. d6 f4 2. b4 d2 3. a1 g7 4. c3 e5 5. a7 g1 6. c5 e3", &error),
              MEREL_OK);
    EXPECT_EQ(merel_session_send(session, "setoption TablePath <empty>\nreview last depth 1", &error), MEREL_OK);
    EXPECT_THAT(std::exchange(lines, {}), testing::ElementsAre(HasSubstr(R"("white":"A")"), "reviewok"));
    EXPECT_EQ(merel_session_send(session, "review movetime 99000\nisready", &error), MEREL_OK);
    EXPECT_THAT(lines, testing::ElementsAre("readyok", "reviewok"));
    EXPECT_EQ(merel_session_send(session, "fen", &error), MEREL_FAILED);
    EXPECT_EQ(merel_session_send(session, nullptr, &error), MEREL_BAD_INPUT);
    EXPECT_EQ(merel_session_send(session, "quit", &error), MEREL_OK);
    EXPECT_EQ(merel_session_send(session, "isready", &error), MEREL_BAD_INPUT);
    merel_session_free(session);
    EXPECT_EQ(merel_session_new(nullptr, nullptr, &error), nullptr);
}

TEST_F(CInterface, ReplaysPastADrawWhichStaysTheResult) {
    set_up("WW....../BBWWWB../........ w 0 0 49");
    for (const char* turn : {"f4-g4", "b6-c5", "g4-g7xc5"}) {
        EXPECT_EQ(merel_game_play(game, turn, &error), MEREL_OK);
        EXPECT_EQ(merel_game_result(game), MEREL_DRAWN);
        EXPECT_EQ(merel_game_moves(game, nullptr, 0), 0U);
    }
}

TEST_F(CInterface, TablesServeOnlyTheirOwnGame) {
    const std::string folder = data_file("release-1.0/tables").string();
    const merel_rules lasker = rules_for(MEREL_LASKER);
    merel_tables* nine_tables = merel_tables_open(folder.c_str(), nullptr, &error);
    merel_tables* lasker_tables = merel_tables_open(folder.c_str(), &lasker, &error);
    merel_value value{};
    set_up(not_built_in, &lasker);
    EXPECT_EQ(merel_tables_probe(nine_tables, game, &value, &error), MEREL_BAD_INPUT);
    EXPECT_EQ(search({.depth = 1, .tables = nine_tables}), MEREL_BAD_INPUT);
    EXPECT_THAT(error.message, HasSubstr("the game has Lasker Morris"));
    EXPECT_EQ(merel_tables_probe(lasker_tables, game, &value, &error), MEREL_NOT_IN_TABLES);
    EXPECT_THAT(error.message, HasSubstr("for another game"));

    const merel_rules cannot_fill = rules_for(MEREL_NINE, true);
    set_up(three_each, &cannot_fill);
    EXPECT_EQ(merel_tables_probe(nine_tables, game, &value, &error), MEREL_OK);
    merel_tables_free(nine_tables);
    merel_tables_free(lasker_tables);
}

}  // namespace
}  // namespace merel::test
