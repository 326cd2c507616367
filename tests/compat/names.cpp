// Every header of Merel 1.0, and a use of every public name in it. It is compiled and linked, never called.
// This is the record of a release: it does not change.
#include <cstdlib>

#include "engine/eval/evaluator.hpp"
#include "engine/eval/features.hpp"
#include "engine/eval/network.hpp"
#include "engine/eval/orientation.hpp"
#include "engine/eval/score.hpp"
#include "engine/rules/board.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/movegen.hpp"
#include "engine/rules/position.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/search/alphabeta.hpp"
#include "engine/search/candidates.hpp"
#include "engine/search/deepening.hpp"
#include "engine/search/helper_thread.hpp"
#include "engine/search/job.hpp"
#include "engine/search/levels.hpp"
#include "engine/search/limits.hpp"
#include "engine/search/node.hpp"
#include "engine/search/perfect.hpp"
#include "engine/search/perfect_line.hpp"
#include "engine/search/perfect_opponent.hpp"
#include "engine/search/perfect_repetition.hpp"
#include "engine/search/perfect_traps.hpp"
#include "engine/search/pressure.hpp"
#include "engine/search/repetition.hpp"
#include "engine/search/report.hpp"
#include "engine/search/searcher.hpp"
#include "engine/search/stored_score.hpp"
#include "engine/search/table_sources.hpp"
#include "engine/search/time_budget.hpp"
#include "engine/search/transposition.hpp"
#include "engine/tables/built_in.hpp"
#include "engine/tables/descriptor.hpp"
#include "engine/tables/folder_listing.hpp"
#include "engine/tables/format.hpp"
#include "engine/tables/geometry.hpp"
#include "engine/tables/index.hpp"
#include "engine/tables/mapped_file.hpp"
#include "engine/tables/page_cache.hpp"
#include "engine/tables/parallel.hpp"
#include "engine/tables/problem.hpp"
#include "engine/tables/resolver.hpp"
#include "engine/tables/solver/block_turns.hpp"
#include "engine/tables/solver/codes.hpp"
#include "engine/tables/solver/far.hpp"
#include "engine/tables/solver/mill_table.hpp"
#include "engine/tables/solver/output_folder.hpp"
#include "engine/tables/solver/packing.hpp"
#include "engine/tables/solver/plan.hpp"
#include "engine/tables/solver/ring_plans.hpp"
#include "engine/tables/solver/schedule.hpp"
#include "engine/tables/solver/solver.hpp"
#include "engine/tables/solver/successors.hpp"
#include "engine/tables/solver/sweep.hpp"
#include "engine/tables/solver/work_table.hpp"
#include "engine/tables/storage_policy.hpp"
#include "engine/tables/store.hpp"
#include "engine/tables/table_file.hpp"
#include "engine/tables/table_id.hpp"
#include "engine/tables/tablebase.hpp"
#include "engine/tables/value.hpp"
#include "engine/tables/verify.hpp"
#include "protocol/client/client.hpp"
#include "protocol/client/connection.hpp"
#include "protocol/client/descriptor.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/process.hpp"
#include "protocol/client/spelling.hpp"
#include "protocol/command.hpp"
#include "protocol/diagram.hpp"
#include "protocol/dialects/dialect.hpp"
#include "protocol/foreign_position.hpp"
#include "protocol/game_state.hpp"
#include "protocol/notation.hpp"
#include "protocol/options.hpp"
#include "protocol/perft.hpp"
#include "protocol/record/game_builder.hpp"
#include "protocol/record/lexer.hpp"
#include "protocol/record/line_kind.hpp"
#include "protocol/record/line_source.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/record/position_line.hpp"
#include "protocol/record/reader.hpp"
#include "protocol/record/record.hpp"
#include "protocol/record/tags.hpp"
#include "protocol/record/unicode.hpp"
#include "protocol/result.hpp"
#include "protocol/session/channel.hpp"
#include "protocol/session/config.hpp"
#include "protocol/session/interpreter.hpp"
#include "protocol/session/line_reader.hpp"
#include "protocol/session/replies.hpp"
#include "protocol/session/session.hpp"
#include "protocol/session/task.hpp"
#include "protocol/session/worker.hpp"
#include "protocol/table_folder.hpp"
#include "protocol/text.hpp"
#include "protocol/transport/stdio.hpp"
#include "protocol/transport/tcp.hpp"
#include "protocol/transport/tcp_connection.hpp"
#include "protocol/version.hpp"

namespace {

template <typename T>
T a() {
    std::abort();
}
template <typename T>
void type() {}
template <typename... Values>
void use(const Values&...) {}

}  // namespace

namespace merel {

void engine_eval_evaluator() {
    use(winning_lead, lead_spread);
    type<Evaluator>();
    use(Evaluator(a<const Weights&>(), a<Kernel>()));
    (void)a<Evaluator&>().operator()(a<const Features&>());
    (void)a<Evaluator&>().prefetch(a<const Features&>());
    (void)a<Evaluator&>().operator()(a<const Setup&>(), a<const Rules&>());
    (void)evaluate(a<const Position&>(), a<const Rules&>());
    (void)chances(a<Score>());
}

void engine_eval_features() {
    use(side_patterns, pattern_count, side_arrangements, ring_arrangements, longest_horizon, horizon_steps, hand_steps,
        first_ring_row, first_count_row, first_horizon_row, row_count, stage_count);
    type<Features>();
    use(&Features::rows, &Features::stage);
    type<RingDigits>();
    use(&RingDigits::sides, &RingDigits::whole, ring_digits);
    type<Context>();
    use(&Context::first_side_row, &Context::count_row, &Context::horizon_row, &Context::stage);
    (void)context_of(a<const Position&>(), a<int>(), a<int>(), a<bool>(), a<int>());
    (void)features_of(a<const Position&>(), a<const Context&>());
    (void)features_of(a<const Position&>(), a<bool>(), a<int>());
    (void)horizon_of(a<const Position&>(), a<int>(), a<const Rules&>());
}

void engine_eval_network() {
    use(channels, quarter, hidden_units, channel_one, weight_one, hidden_shift, hidden_most, output_shift);
    type<StageWeights>();
    use(&StageWeights::hidden, &StageWeights::hidden_bias, &StageWeights::output, &StageWeights::output_bias);
    (void)a<StageWeights&>().place_of(a<int>(), a<int>());
    type<Weights>();
    use(&Weights::rows, &Weights::stages);
    (void)trained_weights();
    type<Kernel>();
    (void)propagate_scalar(a<const Weights&>(), a<const Features&>());
    (void)propagate_avx2(a<const Weights&>(), a<const Features&>());
    (void)propagate_avx512(a<const Weights&>(), a<const Features&>());
    use(InstructionSet::scalar, InstructionSet::avx2, InstructionSet::avx512);
    (void)kernel_for(a<InstructionSet>());
    (void)fastest_kernel();
}

void engine_eval_orientation() {
    type<orientation::Pulls>();
    type<orientation::RingPulls>();
    use(orientation::ring_pulls);
    (void)orientation::greater(a<orientation::Pulls>(), a<orientation::Pulls>());
    (void)orientation::greatest(a<orientation::Pulls>(), a<orientation::Pulls>());
    type<orientation::Strongest>();
    use(&orientation::Strongest::symmetry, &orientation::Strongest::tied);
    (void)orientation::strongest(a<Bitboard>(), a<Bitboard>());
    (void)orientation::break_tie(a<Bitboard>(), a<Bitboard>());
    (void)upright_symmetry(a<Bitboard>(), a<Bitboard>());
}

void engine_eval_score() {
    type<Score>();
    use(max_depth, max_ply, draw_score, max_evaluation, table_win_score, mate_score, infinite_score);
    (void)mate_in(a<int>());
    (void)mated_in(a<int>());
    (void)is_mate(a<Score>());
    (void)is_decisive(a<Score>());
    (void)mate_plies(a<Score>());
    (void)mate_moves(a<Score>());
    type<Wdl>();
    use(&Wdl::win, &Wdl::draw, &Wdl::loss);
    (void)a<Wdl&>().operator==(a<const Wdl&>());
}

void engine_rules_board() {
    type<Bitboard>();
    use(Side::white, Side::black);
    use(Point::none, point_count, stones_per_side, all_points, corners, midpoints);
    (void)other(a<Side>());
    (void)index_of(a<Side>());
    (void)index_of(a<Point>());
    (void)point_at(a<int>());
    (void)bit(a<Point>());
    (void)count(a<Bitboard>());
    type<Points>();
    use(Points(a<Bitboard>()));
    (void)a<Points&>().begin();
    (void)a<Points&>().end();
    (void)a<Points&>().operator*();
    (void)a<Points&>().operator++();
    (void)a<Points&>().operator==(a<const Points&>());
    (void)clockwise(a<Bitboard>());
    (void)anticlockwise(a<Bitboard>());
    (void)across(a<Bitboard>());
    (void)adjacent(a<Bitboard>());
    type<Pairs>();
    use(&Pairs::behind, &Pairs::ahead, &Pairs::around, &Pairs::spoke);
    use(Pairs(a<Bitboard>()));
    (void)mill_points(a<Bitboard>());
    (void)sliding_mill_points(a<Bitboard>());
    (void)in_mills(a<Bitboard>());
    (void)capturable(a<Bitboard>());
    use(mill_lines, neighbour_table);
    (void)neighbours(a<Point>());
}

void engine_rules_game() {
    type<Setup>();
    use(&Setup::position, &Setup::clock);
    (void)a<Setup&>().operator==(a<const Setup&>());
    (void)after_turn(a<const Setup&>(), a<Move>(), a<const Rules&>());
    use(Ending::two_stones, Ending::blocked, Ending::repetition, Ending::no_mill);
    type<Outcome>();
    use(&Outcome::ending, &Outcome::winner);
    (void)a<Outcome&>().operator==(a<const Outcome&>());
    type<Game>();
    use(Game(a<const Rules&>(), a<const Setup&>()));
    (void)a<Game&>().rules();
    (void)a<Game&>().start();
    (void)a<Game&>().current();
    (void)a<Game&>().position();
    (void)a<Game&>().clock();
    (void)a<Game&>().moves();
    (void)a<Game&>().history();
    (void)a<Game&>().outcome();
    (void)a<Game&>().legal_moves();
    (void)a<Game&>().occurrences(a<const Position&>());
    (void)a<Game&>().play(a<Move>());
    (void)a<Game&>().undo();
}

void engine_rules_movegen() {
    use(max_moves);
    type<MoveList>();
    use(MoveList());
    (void)a<MoveList&>().push_back(a<Move>());
    (void)a<MoveList&>().size();
    (void)a<MoveList&>().empty();
    (void)a<MoveList&>().operator[](a<std::size_t>());
    (void)a<MoveList&>().begin();
    (void)a<MoveList&>().end();
    (void)a<MoveList&>().contains(a<Move>());
    use(Gait::placing, Gait::sliding, Gait::flying);
    (void)gait_of(a<int>(), a<int>(), a<const Rules&>());
    (void)gait_of(a<const Position&>(), a<const Rules&>());
    (void)closing_points(a<Bitboard>(), a<Bitboard>(), a<Gait>());
    (void)is_blocked(a<const Position&>(), a<Gait>());
    (void)has_lost(a<const Position&>(), a<const Rules&>());
    using merel::for_each_mill;
    using merel::for_each_quiet;
    (void)legal_moves(a<const Position&>(), a<const Rules&>());
    (void)perft(a<const Position&>(), a<const Rules&>(), a<int>());
}

void engine_rules_position() {
    type<Key>();
    type<Move>();
    use(&Move::from, &Move::to, &Move::captured);
    (void)a<Move&>().is_none();
    (void)a<Move&>().is_placement();
    (void)a<Move&>().is_capture();
    (void)a<Move&>().operator==(a<const Move&>());
    type<Position>();
    use(Position());
    use(Position(a<Bitboard>(), a<Bitboard>(), a<int>(), a<int>(), a<Side>()));
    (void)a<Position&>().side();
    (void)a<Position&>().stones(a<Side>());
    (void)a<Position&>().hand(a<Side>());
    (void)a<Position&>().total(a<Side>());
    (void)a<Position&>().empty();
    (void)a<Position&>().ours();
    (void)a<Position&>().theirs();
    (void)a<Position&>().our_hand();
    (void)a<Position&>().their_hand();
    (void)a<Position&>().closes_mill(a<Move>());
    (void)a<Position&>().after(a<Move>());
    (void)a<Position&>().key();
    (void)a<Position&>().operator==(a<const Position&>());
}

void engine_rules_rules() {
    use(fewest_stones);
    type<Rules>();
    use(&Rules::flying, &Rules::no_mill_limit, &Rules::count_placements);
    (void)a<Rules&>().operator==(a<const Rules&>());
    (void)a<Rules&>().flies(a<int>(), a<int>());
    (void)a<Rules&>().next_clock(a<int>(), a<bool>(), a<bool>());
    (void)a<Rules&>().clock_expired(a<int>());
}

void engine_rules_symmetry() {
    use(symmetry_count);
    (void)transform_rings(a<std::uint64_t>(), a<int>());
    (void)transform(a<Bitboard>(), a<int>());
    (void)transform(a<Point>(), a<int>());
    (void)transform(a<Move>(), a<int>());
    (void)transform(a<const Position&>(), a<int>());
    (void)inverse_symmetry(a<int>());
    type<Canonical>();
    use(&Canonical::key, &Canonical::symmetry);
    (void)canonical(a<const Position&>());
}

void engine_search_alphabeta() {
    type<AlphaBeta>();
    (void)a<AlphaBeta&>().begin(a<Job&>(), a<bool>());
    (void)a<AlphaBeta&>().search_turn(a<Move>(), a<Score>(), a<Score>(), a<int>());
    (void)a<AlphaBeta&>().line_after(a<Move>());
    (void)a<AlphaBeta&>().stored_line(a<Move>(), a<int>());
    (void)a<AlphaBeta&>().hunt(a<std::optional<Side>>());
    (void)a<AlphaBeta&>().root();
    (void)a<AlphaBeta&>().aborted();
    (void)a<AlphaBeta&>().selective_depth();
    (void)a<AlphaBeta&>().nodes();
    (void)a<AlphaBeta&>().allow_abort();
    (void)a<AlphaBeta&>().poll();
}

void engine_search_candidates() {
    type<Candidate>();
    use(&Candidate::move, &Candidate::estimate);
    type<Candidates>();
    use(Candidates());
    (void)a<Candidates&>().empty();
    (void)a<Candidates&>().add(a<Candidate>());
    (void)a<Candidates&>().take_best();
}

void engine_search_deepening() {
    type<Deepening>();
    (void)a<Deepening&>().run(a<Job&>(), a<int>(), a<const OnReport&>());
    (void)a<Deepening&>().report(a<const Job&>());
}

void engine_search_helper_thread() {
    type<HelperThread>();
    use(HelperThread(a<int>()));
    (void)a<HelperThread&>().start(a<Job&>());
    (void)a<HelperThread&>().finish();
    (void)a<HelperThread&>().work();
}

void engine_search_job() {
    type<Job>();
    use(Job(a<const Game&>(), a<const Limits&>(), a<const SearchOptions&>(), a<const SearchControl&>(),
            a<TranspositionTable&>()));
    use(a<Job&>().game);
    use(a<Job&>().limits);
    use(a<Job&>().options);
    use(a<Job&>().table);
    use(&Job::solved, &Job::evaluator);
    type<Job::Observer>();
    use(&Job::observer, &Job::over, &Job::nodes, &Job::table_hits);
    (void)a<Job&>().elapsed();
    (void)a<Job&>().must_stop();
    (void)a<Job&>().has_used_part(a<double>());
    (void)a<Job&>().has_used_share(a<double>());
}

void engine_search_levels() { (void)play_at_level(a<const Game&>(), a<const Limits&>(), a<const SearchOptions&>()); }

void engine_search_limits() {
    type<Milliseconds>();
    type<TimePoint>();
    type<GameClock>();
    use(&GameClock::remaining, &GameClock::increment, &GameClock::moves_to_go);
    type<Limits>();
    use(&Limits::depth, &Limits::nodes, &Limits::move_time, &Limits::mate, &Limits::clock, &Limits::search_moves,
        &Limits::start);
    use(Level::easy, Level::medium, Level::hard, Level::max);
    type<SearchOptions>();
    use(&SearchOptions::multi_pv, &SearchOptions::move_overhead, &SearchOptions::level, &SearchOptions::seed,
        &SearchOptions::tables, &SearchOptions::built_in_endings);
    type<SearchControl>();
    use(&SearchControl::stop, &SearchControl::pondering);
}

void engine_search_node() {
    type<Node>();
    use(&Node::position, &Node::our_count, &Node::their_count, &Node::clock, &Node::reversible);
    (void)a<Node&>().from(a<const Setup&>(), a<int>());
    (void)a<Node&>().our_gait(a<const Rules&>());
    (void)a<Node&>().is_lost(a<Gait>());
    (void)a<Node&>().can_close_mill(a<const Rules&>());
    (void)a<Node&>().after(a<Move>(), a<const Rules&>());
}

void engine_search_perfect() { (void)play_perfectly(a<Job&>(), a<tables::Store&>()); }

void engine_search_perfect_line() {
    (void)best_line(a<Game>(), a<TableValue>(), a<tables::Resolver&>());
    type<EndProver>();
    use(EndProver(a<tables::Resolver&>()));
    (void)a<EndProver&>().ends_within(a<const Position&>(), a<TableValue>());
}

void engine_search_perfect_opponent() {
    type<FallibleOpponent>();
    use(FallibleOpponent(a<const Rules&>()));
    (void)a<FallibleOpponent&>().chances(a<const Position&>(), a<std::span<const Move>>());
    (void)a<FallibleOpponent&>().nodes();
}

void engine_search_perfect_repetition() {
    type<RepetitionJudge>();
    use(RepetitionJudge(a<Job&>(), a<tables::Resolver&>()));
    (void)a<RepetitionJudge&>().has_obstacles();
    (void)a<RepetitionJudge&>().correct(a<const Setup&>(), a<TableValue>());
}

void engine_search_perfect_traps() {
    type<Trap>();
    use(&Trap::chance, &Trap::reply);
    (void)weigh_traps(a<Job&>(), a<tables::Resolver&>(), a<std::span<const Move>>());
}

void engine_search_pressure() {
    use(most_pressure);
    (void)pressure_of(a<const Game&>(), a<Move>(), a<const Evaluator&>());
}

void engine_search_repetition() {
    type<Trail>();
    (void)a<Trail&>().reset(a<const Game&>());
    (void)a<Trail&>().enter(a<int>(), a<Key>());
    (void)a<Trail&>().leave(a<Key>());
    (void)a<Trail&>().repeats(a<const Node&>(), a<int>());
}

void engine_search_report() {
    type<Line>();
    use(&Line::score, &Line::wdl, &Line::exact, &Line::pv);
    type<Report>();
    use(&Report::depth, &Report::selective_depth, &Report::nodes, &Report::table_hits, &Report::hash_full,
        &Report::elapsed, &Report::lines);
    (void)a<Report&>().best_move();
    (void)a<Report&>().ponder_move();
    (void)a<Report&>().nodes_per_second();
    type<OnReport>();
}

void engine_search_searcher() {
    type<Searcher>();
    use(Searcher::default_hash_mb);
    use(Searcher(a<std::size_t>()));
    (void)a<Searcher&>().set_hash(a<std::size_t>());
    (void)a<Searcher&>().set_threads(a<int>());
    (void)a<Searcher&>().clear();
    (void)a<Searcher&>().run(a<const Game&>(), a<const Limits&>(), a<const SearchOptions&>(), a<const SearchControl&>(),
                             a<const OnReport&>());
    (void)a<Searcher&>().run(a<const Game&>(), a<const Limits&>(), a<const SearchOptions&>());
}

void engine_search_stored_score() {
    (void)to_stored(a<Score>(), a<int>());
    (void)from_stored(a<Score>(), a<int>());
    (void)bounds(a<const TranspositionTable::Entry&>(), a<Bound>(), a<int>());
}

void engine_search_table_sources() {
    type<TableSources>();
    use(TableSources());
    (void)a<TableSources&>().prepare(a<const Rules&>(), a<const SearchOptions&>());
    (void)a<TableSources&>().answer(a<Job&>());
    (void)a<TableSources&>().advice(a<Job&>());
    (void)a<TableSources&>().covers(a<const Node&>(), a<bool>());
    (void)a<TableSources&>().most_stones();
    (void)a<TableSources&>().probe(a<const Node&>());
}

void engine_search_time_budget() {
    type<TimeBudget>();
    use(&TimeBudget::soft, &TimeBudget::hard);
    (void)plan_time(a<const Limits&>(), a<Milliseconds>());
}

void engine_search_transposition() {
    use(Bound::none, Bound::upper, Bound::lower, Bound::exact);
    type<TranspositionTable>();
    use(TranspositionTable::max_plies_left);
    type<TranspositionTable::Entry>();
    use(&TranspositionTable::Entry::move, &TranspositionTable::Entry::score, &TranspositionTable::Entry::depth,
        &TranspositionTable::Entry::bound, &TranspositionTable::Entry::plies_left);
    use(TranspositionTable(a<std::size_t>()));
    (void)a<TranspositionTable&>().clear();
    (void)a<TranspositionTable&>().begin_search();
    (void)a<TranspositionTable&>().prefetch(a<Key>());
    (void)a<TranspositionTable&>().find(a<Key>());
    (void)a<TranspositionTable&>().store(a<Key>(), a<TranspositionTable::Entry>());
    (void)a<TranspositionTable&>().fullness();
}

void engine_tables_problem() {
    use(TableFault::unreadable, TableFault::foreign, TableFault::stray, TableFault::newer, TableFault::truncated,
        TableFault::altered, TableFault::other_rules);
    type<TableProblem>();
    use(&TableProblem::fault, &TableProblem::path, &TableProblem::error, &TableProblem::rules);
}

void engine_tables_tablebase() {
    type<Tablebase>();
    use(Tablebase(a<std::filesystem::path>(), a<const Rules&>()));
    (void)a<Tablebase&>().rules();
    (void)a<Tablebase&>().probe(a<const Setup&>());
    (void)a<Tablebase&>().probe_verdict(a<const Setup&>());
    (void)a<Tablebase&>().take_problems();
    (void)a<Tablebase&>().store();
}

void engine_tables_value() {
    use(Verdict::loss, Verdict::draw, Verdict::win);
    (void)opposite(a<Verdict>());
    type<TableValue>();
    use(&TableValue::verdict, &TableValue::plies);
    (void)a<TableValue&>().operator==(a<const TableValue&>());
    (void)before_turn(a<TableValue>(), a<bool>());
    (void)is_better(a<TableValue>(), a<TableValue>());
}

void protocol_command() {
    use(Verb::nothing, Verb::unknown, Verb::greeting, Verb::is_ready, Verb::new_game, Verb::set_option, Verb::position,
        Verb::go, Verb::stop, Verb::ponder_hit, Verb::quit, Verb::query, Verb::moves, Verb::status, Verb::fen,
        Verb::probe, Verb::diagram, Verb::eval, Verb::undo, Verb::help);
    (void)verb_of(a<std::string_view>());
    type<GoCommand>();
    use(&GoCommand::depth, &GoCommand::nodes, &GoCommand::move_time, &GoCommand::mate, &GoCommand::moves_to_go,
        &GoCommand::perft, &GoCommand::white_time, &GoCommand::black_time, &GoCommand::white_increment,
        &GoCommand::black_increment, &GoCommand::search_moves, &GoCommand::ponder, &GoCommand::infinite);
    (void)parse_go(a<Words>());
    (void)limits_of(a<const GoCommand&>(), a<Side>(), a<Milliseconds>());
}

void protocol_diagram() { (void)to_diagram(a<const Position&>()); }

void protocol_dialects_dialect() {
    type<InfoContext>();
    use(&InfoContext::mover, &InfoContext::show_wdl, &InfoContext::capture_pending);
    use(Referee::engine, Referee::engine_ignoring_setup, Referee::front_end);
    type<Dialect>();
    use(&Dialect::name, &Dialect::greeting, &Dialect::options, &Dialect::rules, &Dialect::move_overhead,
        &Dialect::referee, &Dialect::split_captures, &Dialect::names_ponder_move, &Dialect::depth_zero_is_no_limit,
        &Dialect::finds_bestmove_anywhere, &Dialect::report_interval, &Dialect::info, uci_dialect, ugi_dialect,
        gbgp_dialect, sanmill_dialect);
    (void)find_dialect(a<std::string_view>());
    (void)uci_style_info(a<const Report&>(), a<const InfoContext&>(), a<int (*)(Score)>(), a<bool>());
    (void)to_split_text(a<std::span<const Move>>(), a<bool>());
    (void)is_sanmill_harness_option(a<Words>());
}

void protocol_foreign_position() {
    type<SplitPosition>();
    use(&SplitPosition::setup, &SplitPosition::pending);
    (void)a<SplitPosition&>().operator==(a<const SplitPosition&>());
    (void)parse_split_sanmill_fen(a<std::string_view>(), a<const Rules&>());
    (void)parse_sanmill_fen(a<std::string_view>());
    (void)parse_gbgp_position(a<std::string_view>());
    (void)parse_mfen(a<std::string_view>());
    (void)parse_nmm_llm_position(a<std::string_view>());
    (void)to_sanmill_fen(a<const Setup&>(), a<Move>());
    (void)to_gbgp_position(a<const Position&>());
    use(PositionFormat::native, PositionFormat::sanmill, PositionFormat::gbgp, PositionFormat::mfen,
        PositionFormat::nmm_llm);
    (void)recognise_position(a<std::string_view>());
    (void)parse_any_position(a<std::string_view>());
}

void protocol_game_state() {
    type<GameState>();
    use(&GameState::game, &GameState::pending);
    (void)parse_game_state(a<Words>(), a<const Rules&>(), a<bool>());
    (void)with_rules(a<const GameState&>(), a<const Rules&>());
    (void)parse_candidates(a<Words>(), a<const GameState&>(), a<bool>());
    (void)captures_after(a<Move>(), a<const Game&>());
}

void protocol_notation() {
    use(max_clock, level_names);
    (void)to_text(a<Point>());
    (void)to_text(a<Side>());
    (void)to_text(a<Ending>());
    (void)to_text(a<Level>());
    (void)to_text(a<Move>());
    (void)to_text(a<std::span<const Move>>());
    (void)to_text(a<const Setup&>());
    (void)result_text(a<const std::optional<Outcome>&>());
    (void)parse_point(a<std::string_view>());
    (void)parse_level(a<std::string_view>(), a<std::string_view>());
    (void)parse_move(a<std::string_view>());
    (void)check_move(a<const Position&>(), a<const Rules&>(), a<Move>());
    (void)take_legal_move(a<Words&>(), a<const Position&>(), a<const Rules&>());
    (void)make_setup(a<Bitboard>(), a<Bitboard>(), a<int>(), a<int>(), a<Side>(), a<int>());
    (void)parse_setup(a<std::string_view>());
}

void protocol_options() {
    type<Settings>();
    use(&Settings::hash_mb, &Settings::threads, &Settings::multi_pv, &Settings::move_overhead_ms, &Settings::ponder,
        &Settings::show_wdl, &Settings::flying, &Settings::no_mill_limit, &Settings::count_placements, &Settings::level,
        &Settings::seed, &Settings::table_path, &Settings::twelve_men, &Settings::move_time_s, &Settings::move_time_ms);
    (void)a<Settings&>().rules();
    type<Option>();
    type<Option::Spin>();
    use(&Option::Spin::field, &Option::Spin::min, &Option::Spin::max);
    type<Option::Check>();
    use(&Option::Check::field);
    type<Option::LevelChoice>();
    type<Option::Folder>();
    type<Option::ClearHash>();
    type<Option::Ignored>();
    use(&Option::name, &Option::kind, max_hash_mb, max_threads);
    (void)common_options();
    (void)describe(a<const Option&>(), a<const Settings&>());
    type<Assignment>();
    use(&Assignment::option, &Assignment::value);
    (void)find_assignment(a<Words>(), a<std::span<const Option>>());
    (void)assign(a<const Assignment&>(), a<Settings&>());
}

void protocol_perft() {
    use(max_perft_depth);
    (void)write_perft(a<const Position&>(), a<const Rules&>(), a<int>(), a<const std::atomic<bool>&>(),
                      a<const std::function<void(std::string)>&>());
}

void protocol_record_game_builder() {
    type<GameBuilder>();
    type<GameBuilder::Shape>();
    use(&GameBuilder::Shape::turns, &GameBuilder::Shape::depth, &GameBuilder::Shape::last_turn_line,
        &GameBuilder::Shape::tagged, &GameBuilder::Shape::move_text, &GameBuilder::Shape::numbered,
        &GameBuilder::Shape::numeric, &GameBuilder::Shape::lettered, &GameBuilder::Shape::ended);
    use(GameBuilder(a<const Rules&>(), a<std::size_t>()));
    (void)a<GameBuilder&>().set_up(a<const Setup&>());
    (void)a<GameBuilder&>().set_title(a<std::string_view>(), a<std::size_t>());
    (void)a<GameBuilder&>().add(a<const RecordToken&>(), a<std::size_t>());
    (void)a<GameBuilder&>().fail(a<std::size_t>(), a<std::string>());
    (void)a<GameBuilder&>().play_pending();
    (void)a<GameBuilder&>().shape();
    (void)a<GameBuilder&>().first_line();
    (void)a<GameBuilder&>().failed();
    (void)a<GameBuilder&>().has_tag(a<std::string_view>());
    (void)a<GameBuilder&>().take_fault();
    (void)a<GameBuilder&>().finish();
}

void protocol_record_lexer() {
    type<RecordToken>();
    use(RecordToken::Kind::tag, RecordToken::Kind::broken_tag, RecordToken::Kind::comment,
        RecordToken::Kind::open_variation, RecordToken::Kind::close_variation, RecordToken::Kind::number,
        RecordToken::Kind::turn, RecordToken::Kind::capture, RecordToken::Kind::glyph, RecordToken::Kind::result,
        RecordToken::Kind::word);
    use(&RecordToken::kind, &RecordToken::text, &RecordToken::value, &RecordToken::number);
    (void)a<RecordToken&>().is_numeric();
    (void)a<RecordToken&>().is_continuation();
    type<RecordLine>();
    use(&RecordLine::tokens, &RecordLine::open_comment, &RecordLine::gold_token);
    (void)lex_record_line(a<std::string_view>());
}

void protocol_record_line_kind() {
    type<TokenCounts>();
    use(&TokenCounts::tags, &TokenCounts::numbers, &TokenCounts::lettered_turns, &TokenCounts::numeric_turns,
        &TokenCounts::words, &TokenCounts::large_number);
    (void)count_tokens(a<const RecordLine&>());
    (void)is_prose(a<const RecordLine&>(), a<const GameBuilder::Shape*>());
    (void)lex_without_label(a<std::string_view>());
}

void protocol_record_line_source() {
    type<LineSource>();
    use(LineSource(a<std::istream&>()));
    (void)a<LineSource&>().next();
    (void)a<LineSource&>().number();
}

void protocol_record_pgn_writer() {
    (void)to_pgn(a<const Record&>());
    (void)to_pgn_comment(a<std::string_view>());
    (void)to_variation(a<const Game&>(), a<std::size_t>(), a<std::span<const Move>>());
}

void protocol_record_position_line() {
    type<PositionLine>();
    use(&PositionLine::setup, &PositionLine::moves);
    (void)find_position(a<std::string_view>());
}

void protocol_record_reader() {
    use(max_record_plies, max_variation_depth, max_record_tags, max_record_line_bytes, max_record_bytes);
    type<Entry>();
    use(&Entry::line, &Entry::record, &Entry::is_position, &Entry::title_line);
    type<RecordReader>();
    use(RecordReader(a<std::istream&>(), a<const Rules&>()));
    (void)a<RecordReader&>().next();
    (void)read_entries(a<std::string_view>(), a<const Rules&>());
}

void protocol_record_record() {
    type<Tag>();
    use(&Tag::name, &Tag::value);
    (void)a<Tag&>().operator==(a<const Tag&>());
    type<Note>();
    use(&Note::comment, &Note::glyph, &Note::variations);
    (void)a<Note&>().operator==(a<const Note&>());
    type<Record>();
    use(&Record::game, &Record::tags, &Record::notes, &Record::result);
    (void)a<Record&>().tag(a<std::string_view>());
    (void)a<Record&>().set_tag(a<std::string_view>(), a<std::string_view>());
    (void)move_number(a<const Game&>(), a<std::size_t>());
    (void)move_label(a<const Game&>(), a<std::size_t>());
}

void protocol_record_tags() {
    (void)apply_tag(a<Record&>(), a<const Tag&>());
    (void)all_tags(a<const Record&>());
    (void)final_result(a<const Record&>());
}

void protocol_record_unicode() {
    (void)append_utf8(a<std::string&>(), a<char32_t>());
    (void)to_utf8(a<std::string>());
    (void)plain_punctuation(a<std::string_view>());
    (void)printable(a<std::string_view>());
}

void protocol_result() {
    type<Error>();
    use(&Error::message);
    using merel::Result;
}

void protocol_session_channel() {
    type<Channel>();
    (void)a<Channel&>().write(a<std::string_view>());
    (void)a<Channel&>().read_more();
    (void)a<Channel&>().post(a<std::function<void()>>());
    (void)a<Channel&>().close();
}

void protocol_session_config() {
    type<SessionConfig>();
    use(&SessionConfig::dialect, &SessionConfig::table_path, &SessionConfig::presets, &SessionConfig::remote,
        &SessionConfig::hash_limit_mb, &SessionConfig::thread_limit, &SessionConfig::max_line_bytes,
        &SessionConfig::max_backlog_bytes);
}

void protocol_session_interpreter() {
    type<Request>();
    use(&Request::verb, &Request::too_long, &Request::line);
    type<Interpreter>();
    use(Interpreter(a<SessionConfig>(), a<std::function<void(const std::string&)>>()));
    (void)a<Interpreter&>().execute(a<const Request&>());
}

void protocol_session_line_reader() {
    type<LineReader>();
    type<LineReader::OnLine>();
    use(LineReader(a<std::size_t>(), a<LineReader::OnLine>()));
    (void)a<LineReader&>().feed(a<std::string_view>());
    (void)a<LineReader&>().finish();
    (void)a<LineReader&>().inside_line();
}

void protocol_session_replies() {
    (void)moves_reply(a<const GameState&>(), a<bool>());
    (void)status_reply(a<const Game&>());
    (void)fen_reply(a<const GameState&>());
    (void)diagram_reply(a<const GameState&>());
    (void)eval_reply(a<const Game&>());
    (void)probe_reply(a<const GameState&>(), a<const Tablebase*>());
    (void)help_reply();
    (void)query_reply(a<Words>(), a<const Game&>(), a<bool>());
    (void)table_notes(a<const Tablebase*>(), a<bool>());
    (void)error_line(a<std::string_view>());
    (void)unknown_command(a<std::string_view>());
}

void protocol_session_session() {
    type<Session>();
    use(Session(a<Channel&>(), a<const SessionConfig&>()));
    (void)a<Session&>().start();
    (void)a<Session&>().receive(a<std::string_view>(), a<bool>());
    (void)a<Session&>().end_input();
    (void)a<Session&>().abandon();
}

void protocol_session_task() {
    type<WriteLines>();
    type<Task>();
    use(&Task::run, &Task::infinite, &Task::ponder);
    type<SearchRequest>();
    use(&SearchRequest::game, &SearchRequest::limits, &SearchRequest::options, &SearchRequest::dialect,
        &SearchRequest::context, &SearchRequest::hide_table_folder, no_best_move);
    (void)search_task(a<Searcher&>(), a<SearchRequest>());
    (void)perft_task(a<const Game&>(), a<int>());
}

void protocol_session_worker() {
    type<Worker>();
    (void)a<Worker&>().start(a<std::function<void()>>());
}

void protocol_table_folder() {
    (void)default_table_folder();
    (void)to_text(a<const TableProblem&>());
    (void)describe_table_rules(a<const Rules&>());
}

void protocol_text() {
    type<Words>();
    (void)split_words(a<std::string_view>());
    (void)join_words(a<Words>());
    (void)first_word(a<std::string_view>());
    (void)text_of(a<Words>());
    (void)take_word(a<Words&>(), a<std::string_view>());
    (void)to_lower(a<std::string_view>());
    (void)quote(a<std::string_view>());
    (void)parse_integer(a<std::string_view>(), a<std::string_view>(), a<std::int64_t>(), a<std::int64_t>());
    (void)parse_switch(a<std::string_view>(), a<std::string_view>());
}

void protocol_transport_stdio() { (void)run_stdio_session(a<const SessionConfig&>()); }

void protocol_transport_tcp() {
    type<ServerConfig>();
    use(&ServerConfig::address, &ServerConfig::port, &ServerConfig::max_connections, &ServerConfig::max_unread_bytes,
        &ServerConfig::stop_on_signals, &ServerConfig::session);
    type<Server>();
    use(Server(a<const ServerConfig&>()));
    (void)a<Server&>().port();
    (void)a<Server&>().endpoint();
    (void)a<Server&>().is_loopback();
    (void)a<Server&>().run();
    (void)a<Server&>().stop();
}

void protocol_transport_tcp_connection() {
    type<TcpConnection>();
    use(TcpConnection(a<boost::asio::io_context&>(), a<boost::asio::ip::tcp::socket>(), a<const ServerConfig&>(),
                      a<std::function<void(TcpConnection*)>>()));
    (void)a<TcpConnection&>().serve();
    (void)a<TcpConnection&>().dismiss(a<std::string_view>());
    (void)a<TcpConnection&>().drop();
    (void)a<TcpConnection&>().has_session();
    (void)a<TcpConnection&>().write(a<std::string_view>());
    (void)a<TcpConnection&>().read_more();
    (void)a<TcpConnection&>().post(a<std::function<void()>>());
    (void)a<TcpConnection&>().close();
}

void protocol_version() { (void)version(); }

}  // namespace merel

namespace merel::tables {

void engine_tables_built_in() {
    use(built_in_stones);
    (void)open_built_in(a<const Rules&>());
    (void)exact_built_in_stones(a<const Rules&>());
    type<BuiltInFile>();
    use(&BuiltInFile::flying, &BuiltInFile::id, &BuiltInFile::bytes);
    (void)built_in_files();
}

void engine_tables_descriptor() {
    type<Descriptor>();
    use(Descriptor(a<std::filesystem::path>(), a<int>()));
    (void)a<Descriptor&>().number();
    (void)a<Descriptor&>().require(a<bool>());
}

void engine_tables_folder_listing() {
    type<FolderListing>();
    use(FolderListing(a<const std::filesystem::path&>()));
    use(&FolderListing::tables, &FolderListing::problems);
}

void engine_tables_format() {
    type<Bytes>();
    use(file_magic, format_version, file_extension, page_entries);
    (void)page_count(a<std::uint32_t>());
    use(Symbol::draw, Symbol::quick_win, Symbol::quick_loss, Symbol::listed);
    type<PageSymbols>();
    type<Quick>();
    use(&Quick::win, &Quick::loss);
    type<Header>();
    use(&Header::magic, &Header::version, &Header::no_mill_limit, &Header::flying, &Header::count_placements,
        &Header::ply, &Header::mover, &Header::opponent, &Header::quick, &Header::zero, &Header::entries,
        &Header::longest, &Header::dictionary_sizes, &Header::file_size, &Header::dictionary_checksum,
        &Header::checksum);
    type<PageRecord>();
    use(&PageRecord::end, &PageRecord::checksum);
    (void)checksum_of(a<Bytes>());
    (void)checksum_of(a<const Header&>());
    (void)page_checksum(a<const Header&>(), a<std::uint32_t>(), a<Bytes>());
    type<TableName>();
    use(&TableName::id, &TableName::rules);
    use(TableName(a<TableId>(), a<const Rules&>()));
    (void)a<TableName&>().file_name();
    (void)a<TableName&>().from_file_name(a<std::string_view>());
    (void)a<TableName&>().operator==(a<const TableName&>());
}

void engine_tables_geometry() {
    type<Ring>();
    type<Rim>();
    use(ring_points, rim_points, whole_rim, ring_symmetries);
    (void)ring_of(a<Bitboard>());
    (void)rim_of(a<Bitboard>());
    (void)board_of(a<Rim>(), a<Ring>());
    (void)choose(a<int>(), a<int>());
    type<RingStones>();
    use(&RingStones::mover, &RingStones::opponent);
    type<Geometry>();
    type<Geometry::RimClass>();
    use(&Geometry::RimClass::number, &Geometry::RimClass::symmetries);
    (void)a<Geometry&>().get();
    (void)a<Geometry&>().stones(a<Rim>());
    (void)a<Geometry&>().turn_ring(a<Ring>(), a<int>());
    (void)a<Geometry&>().turn_rim(a<Rim>(), a<int>());
    (void)a<Geometry&>().rim_class(a<Rim>());
    (void)a<Geometry&>().least_rims(a<int>());
    (void)a<Geometry&>().rank_within(a<Rim>(), a<Rim>());
    (void)a<Geometry&>().subset_at(a<int>(), a<std::uint32_t>(), a<Rim>());
    (void)a<Geometry&>().rings(a<int>(), a<int>());
    (void)a<Geometry&>().ring_slot(a<Ring>(), a<Ring>());
    using merel::tables::for_each_bit;
}

void engine_tables_index() {
    type<Row>();
    use(&Row::rim, &Row::rim_stones, &Row::ring_stones, &Row::offset, &Row::size, &Row::first_block, &Row::block_count);
    type<Block>();
    use(&Block::rim, &Block::ring_stones, &Block::offset, &Block::size, &Block::number);
    type<TableIndex>();
    type<TableIndex::Place>();
    use(&TableIndex::Place::offset, &TableIndex::Place::block, &TableIndex::Place::symmetry);
    use(TableIndex(a<TableId>()));
    (void)a<TableIndex&>().id();
    (void)a<TableIndex&>().size();
    (void)a<TableIndex&>().block_count();
    (void)a<TableIndex&>().row_count();
    (void)a<TableIndex&>().row(a<std::uint32_t>());
    (void)a<TableIndex&>().place(a<Rim>(), a<Rim>(), a<int>());
    (void)a<TableIndex&>().locate(a<Rim>(), a<Rim>());
    (void)a<TableIndex&>().is_spare(a<const Row&>(), a<Rim>());
    (void)a<TableIndex&>().offset_of(a<const Position&>());
    (void)a<TableIndex&>().position_at(a<std::uint32_t>());
}

void engine_tables_mapped_file() {
    type<MappedFile>();
    use(MappedFile(a<std::filesystem::path>()));
    (void)a<MappedFile&>().bytes();
    (void)a<MappedFile&>().has_shrunk();
}

void engine_tables_page_cache() {
    type<Entry>();
    use(&Entry::verdict, &Entry::fewest, &Entry::most);
    type<PageCache>();
    use(PageCache::usual_pages);
    use(PageCache(a<std::uint32_t>()));
    (void)a<PageCache&>().read(a<const TableFile&>(), a<std::uint32_t>(), a<std::uint32_t>());
}

void engine_tables_parallel() { using merel::tables::parallel_for; }

void engine_tables_resolver() {
    type<Resolver>();
    use(Resolver(a<Store&>()));
    (void)a<Resolver&>().verdict(a<const Setup&>());
    (void)a<Resolver&>().value(a<const Setup&>());
    (void)a<Resolver&>().agrees_with_successors(a<const Position&>());
    (void)a<Resolver&>().within(a<Verdict>(), a<const Position&>(), a<int>());
    (void)a<Resolver&>().plies_left(a<const Setup&>());
    (void)a<Resolver&>().rules();
    (void)a<Resolver&>().failed();
    (void)a<Resolver&>().look_ups();
}

void engine_tables_solver_block_turns() { using merel::tables::for_each_block_turn; }

void engine_tables_solver_codes() {
    type<Code>();
    use(mill_loses, safe_draw, open_draw, mill_draws, mill_wins, max_horizon);
    (void)value_of(a<Code>());
    type<Codes>();
    (void)load_codes(a<const Code*>());
    (void)all_codes(a<int>());
    (void)least(a<Codes>(), a<Codes>());
}

void engine_tables_solver_far() { (void)resolve_far_entries(a<std::initializer_list<Sweep>>(), a<const Rules&>()); }

void engine_tables_solver_mill_table() {
    (void)fill_mill_table(a<WorkTable&>(), a<const TableFile&>(), a<int>(), a<Kernel>());
}

void engine_tables_solver_output_folder() {
    type<FolderBusy>();
    type<OutputFolder>();
    use(OutputFolder(a<const std::filesystem::path&>()));
    (void)a<OutputFolder&>().write(a<const std::string&>(), a<FileImage>());
    (void)a<OutputFolder&>().finish_writing();
}

void engine_tables_solver_packing() {
    type<FileImage>();
    (void)pack_table(a<const WorkTable&>(), a<const Rules&>(), a<Quick>(), a<int>());
}

void engine_tables_solver_plan() {
    use(Kernel::scalar, Kernel::avx2);
    (void)best_kernel();
    use(lane_count);
    (void)padded(a<std::uint32_t>());
    type<Link>();
    use(&Link::target, &Link::source);
    type<Plan>();
    use(Plan());
    use(Plan(a<std::vector<Link>>(), a<Kernel>()));
    (void)a<Plan&>().empty();
    type<Jobs>();
    use(Jobs(a<Kernel>()));
    (void)a<Jobs&>().room();
    (void)a<Jobs&>().add(a<const Plan&>(), a<const std::uint8_t*>(), a<std::uint8_t*>());
    (void)a<Jobs&>().run();
}

void engine_tables_solver_ring_plans() {
    use(spoke_count, largest_block);
    (void)held_spokes(a<Rim>());
    use(RimMill::never, RimMill::always);
    (void)rim_mill(a<Rim>(), a<Rim>(), a<int>());
    type<TurnPlans>();
    use(&TurnPlans::quiet, &TurnPlans::mill);
    type<RingPlans>();
    type<RingPlans::ByRimMill>();
    use(&RingPlans::outside_to_rim, &RingPlans::fly_to_rim, &RingPlans::outside_to_ring, &RingPlans::slide_in_ring,
        &RingPlans::fly_in_ring, &RingPlans::slide_to_ring, &RingPlans::slide_to_rim, &RingPlans::take_loose,
        &RingPlans::take_any, &RingPlans::turn, &RingPlans::change_sides);
    type<PlanBook>();
    (void)plan_book(a<Kernel>());
}

void engine_tables_solver_schedule() {
    type<Stage>();
    use(&Stage::ending, &Stage::before_ending, &Stage::before_reverse, &Stage::written, &Stage::removed);
    (void)a<Stage&>().solved();
    (void)schedule(a<std::optional<int>>(), a<bool>(), a<const std::function<bool(TableId)>&>());
}

void engine_tables_solver_solver() {
    type<SolveOptions>();
    use(&SolveOptions::folder, &SolveOptions::rules, &SolveOptions::max_stones, &SolveOptions::keep_all,
        &SolveOptions::threads, &SolveOptions::kernel, &SolveOptions::horizon);
    type<OnSolveProgress>();
    type<Solver>();
    use(Solver(a<SolveOptions>()));
    (void)a<Solver&>().stages();
    (void)a<Solver&>().problems();
    (void)a<Solver&>().memory_needed();
    (void)a<Solver&>().disk_needed();
    (void)a<Solver&>().run(a<const OnSolveProgress&>());
}

void engine_tables_solver_successors() {
    type<Successors>();
    use(Successors(a<Code>()));
    (void)a<Successors&>().start(a<const WorkTable*>(), a<const Row&>(), a<std::size_t>());
    (void)a<Successors&>().block(a<Rim>(), a<int>(), a<const PlanBook&>(), a<Jobs&>());
}

void engine_tables_solver_sweep() {
    type<Sweep>();
    use(&Sweep::target, &Sweep::quiet, &Sweep::mills, &Sweep::first, &Sweep::gait, &Sweep::limit, &Sweep::horizon);
    type<Sweeper>();
    use(Sweeper(a<int>(), a<Kernel>()));
    (void)a<Sweeper&>().run(a<const Sweep&>());
}

void engine_tables_solver_work_table() {
    type<WorkTable>();
    use(WorkTable(a<std::size_t>()));
    (void)a<WorkTable&>().reset(a<TableId>());
    (void)a<WorkTable&>().index();
    (void)a<WorkTable&>().id();
    (void)a<WorkTable&>().codes();
    (void)a<WorkTable&>().codes();
    (void)a<WorkTable&>().value(a<std::uint32_t>());
    use(&WorkTable::far_plies, &WorkTable::stirred);
}

void engine_tables_storage_policy() {
    (void)is_small(a<TableId>());
    (void)is_essential(a<TableId>());
    (void)quick_plies(a<TableId>());
}

void engine_tables_store() {
    type<Store>();
    type<Store::Open>();
    use(Store(a<const std::filesystem::path&>(), a<const Rules&>(), a<std::uint32_t>()));
    use(Store(a<const std::vector<TableId>&>(), a<const Rules&>(), a<Store::Open>()));
    (void)a<Store&>().rules();
    (void)a<Store&>().empty();
    (void)a<Store&>().ending_stones();
    (void)a<Store&>().look_up(a<TableId>(), a<const Position&>());
    (void)a<Store&>().take_problems();
}

void engine_tables_table_file() {
    type<TableError>();
    use(TableError(a<TableProblem>()));
    use(&TableError::problem);
    type<Unpacker>();
    use(Unpacker());
    type<PageList>();
    (void)a<PageList&>().empty();
    (void)a<PageList&>().clear();
    (void)a<PageList&>().operator[](a<std::uint32_t>());
    (void)a<PageList&>().rank(a<const PageSymbols&>(), a<std::uint32_t>());
    (void)symbol_at(a<const PageSymbols&>(), a<std::uint32_t>());
    (void)listed_bits(a<const PageSymbols&>(), a<std::uint32_t>());
    type<TableFile>();
    use(TableFile(a<const std::filesystem::path&>(), a<const TableName&>()));
    use(TableFile(a<Bytes>(), a<const TableName&>()));
    (void)a<TableFile&>().header();
    (void)a<TableFile&>().index();
    (void)a<TableFile&>().check_pages();
    (void)a<TableFile&>().unpack_symbols(a<std::uint32_t>(), a<Unpacker&>(), a<PageSymbols&>());
    (void)a<TableFile&>().unpack_list(a<std::uint32_t>(), a<Unpacker&>(), a<const PageSymbols&>(), a<PageList&>());
}

void engine_tables_table_id() {
    use(placing_plies);
    type<TableId>();
    use(&TableId::mover, &TableId::opponent, &TableId::ply);
    (void)a<TableId&>().is_placing();
    (void)a<TableId&>().mover_hand();
    (void)a<TableId&>().opponent_hand();
    (void)a<TableId&>().mover_total();
    (void)a<TableId&>().opponent_total();
    (void)a<TableId&>().exists();
    (void)a<TableId&>().after_quiet();
    (void)a<TableId&>().after_mill();
    (void)a<TableId&>().position(a<Bitboard>(), a<Bitboard>());
    (void)a<TableId&>().number();
    (void)a<TableId&>().operator==(a<const TableId&>());
    use(table_number_limit);
    (void)table_of(a<const Position&>());
    (void)all_tables();
}

void engine_tables_verify() {
    type<VerifyOptions>();
    use(&VerifyOptions::folder, &VerifyOptions::sample, &VerifyOptions::seed, &VerifyOptions::threads);
    type<Verification>();
    type<Verification::Disagreement>();
    use(&Verification::Disagreement::table, &Verification::Disagreement::example, &Verification::Disagreement::count,
        &Verification::tables, &Verification::bytes, &Verification::positions, &Verification::problems,
        &Verification::missing, &Verification::disagreements);
    (void)a<Verification&>().passed();
    type<OnVerifyProgress>();
    (void)verify_folder(a<const VerifyOptions&>(), a<const OnVerifyProgress&>());
}

}  // namespace merel::tables

namespace merel::client {

void protocol_client_client() {
    type<EngineSpec>();
    use(&EngineSpec::program, &EngineSpec::protocol, &EngineSpec::options, &EngineSpec::defaults);
    type<Patience>();
    use(&Patience::startup, &Patience::new_game, &Patience::ping);
    type<Surroundings>();
    use(&Surroundings::patience, &Surroundings::interruption, &Surroundings::tap);
    type<Answer>();
    use(&Answer::move, &Answer::info, &Answer::elapsed, &Answer::capture_time);
    type<Client>();
    use(Client(a<EngineSpec>(), a<const Rules&>(), a<const Surroundings&>()));
    (void)a<Client&>().new_game(a<const OptionValues&>());
    (void)a<Client&>().play(a<const Game&>(), a<const Allowance&>());
    (void)a<Client&>().quit();
    (void)a<Client&>().id_name();
    (void)a<Client&>().option_value(a<std::string_view>());
    (void)a<Client&>().warnings();
}

void protocol_client_connection() {
    use(max_line_bytes, max_answer_bytes);
    type<Tap>();
    type<Connection>();
    use(Connection(a<const Program&>(), a<const Interruption*>(), a<Tap>()));
    (void)a<Connection&>().send(a<std::string_view>(), a<TimePoint>());
    (void)a<Connection&>().receive(a<TimePoint>());
    (void)a<Connection&>().close_input();
}

void protocol_client_descriptor() {
    type<Descriptor>();
    use(Descriptor());
    use(Descriptor(a<int>(), a<const std::string&>()));
    use(Descriptor(a<Descriptor&&>()));
    (void)a<Descriptor&>().operator=(a<Descriptor&&>());
    (void)a<Descriptor&>().number();
    (void)a<Descriptor&>().close();
    type<Pipe>();
    use(Pipe());
    use(&Pipe::read_end, &Pipe::write_end);
    (void)throw_system_error(a<const std::string&>());
}

void protocol_client_fault() {
    use(FaultKind::crash, FaultKind::stall, FaultKind::flood, FaultKind::illegal_turn, FaultKind::overtime);
    type<Fault>();
    use(Fault(a<FaultKind>(), a<const std::string&>()));
    (void)a<Fault&>().kind();
    type<Interrupted>();
    use(Interrupted());
    type<Interruption>();
    use(Interruption());
    (void)a<Interruption&>().request();
    (void)a<Interruption&>().sleep(a<std::chrono::milliseconds>());
    (void)a<Interruption&>().descriptor();
}

void protocol_client_process() {
    type<Program>();
    use(&Program::path, &Program::arguments, &Program::directory, &Program::error_file);
    type<Process>();
    use(Process(a<const Program&>()));
    (void)a<Process&>().input();
    (void)a<Process&>().output();
    (void)a<Process&>().close_input();
    (void)a<Process&>().describe_end();
}

void protocol_client_spelling() {
    use(Protocol::uci, Protocol::ugi, Protocol::gbgp, Protocol::sanmill);
    type<Microseconds>();
    type<OptionValues>();
    type<Allowance>();
    use(&Allowance::clocks, &Allowance::move_time, &Allowance::depth, &Allowance::nodes, &Allowance::margin);
    type<ReportedScore>();
    use(&ReportedScore::value, &ReportedScore::is_mate);
    (void)a<ReportedScore&>().operator==(a<const ReportedScore&>());
    type<SearchInfo>();
    use(&SearchInfo::score, &SearchInfo::depth, &SearchInfo::selective_depth, &SearchInfo::nodes,
        &SearchInfo::nodes_per_second, &SearchInfo::hash_full, &SearchInfo::table_hits, &SearchInfo::time_ms,
        &SearchInfo::pv);
    type<Spelling>();
    use(&Spelling::name, &Spelling::greeting, &Spelling::new_game, &Spelling::clock_prefix, &Spelling::rules,
        sanmill_max_depth);
    (void)spelling_of(a<Protocol>());
    (void)parse_protocol(a<std::string_view>());
    (void)rule_options(a<Protocol>(), a<const Rules&>());
    (void)position_command(a<Protocol>(), a<const Game&>(), a<Move>());
    (void)go_command(a<Protocol>(), a<const Allowance&>(), a<Side>());
    (void)read_info(a<Protocol>(), a<Words>(), a<Side>(), a<SearchInfo&>());
}

}  // namespace merel::client
