/* Merel's C interface: the rules, the search, the solved tables and the whole protocol. docs/c.md has examples.
 *
 * Text is UTF-8, in the notation of docs/protocol.md. A call that can fail takes a merel_error, which may be NULL, and
 * returns NULL or a status other than MEREL_OK; it then has changed nothing. No exception leaves any call.
 * Use a game or a searcher from one thread at a time. Tables, stops and sessions may be shared. After a fork the child
 * may use and free what no other thread was using, and tables in any case.
 */
#ifndef MEREL_H
#define MEREL_H

// NOLINTBEGIN(modernize-use-using): this is C
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
/* As in C, a caller's enumeration may then hold any value, for the library to refuse. */
#define MEREL_ANY_VALUE : unsigned
extern "C" {
#else
#define MEREL_ANY_VALUE
#endif

typedef enum merel_status {
    MEREL_OK,
    MEREL_BAD_INPUT,
    MEREL_NOT_IN_TABLES,
    MEREL_NO_MEMORY,
    MEREL_FAILED
} merel_status;

typedef struct merel_error {
    merel_status status;
    char message[512];
} merel_error;

/* As in "1.2.0". */
const char* merel_version(void);

/* ---- Games */

/* Nine Men's Morris, Lasker Morris, Twelve Men's Morris and Morabaraba. */
typedef enum merel_variant MEREL_ANY_VALUE { MEREL_NINE, MEREL_LASKER, MEREL_TWELVE, MEREL_MORABARABA } merel_variant;

/* From a name such as "lasker" or "Twelve Men's Morris". Refuses a game that Merel does not play. */
merel_status merel_variant_parse(const char* name, merel_variant* variant, merel_error* error);

/* When a stone in a mill may be taken: if there is no other, never, or always. */
typedef enum merel_taking MEREL_ANY_VALUE { MEREL_TAKE_LAST, MEREL_TAKE_NEVER, MEREL_TAKE_ALWAYS } merel_taking;

/* Turns off a rule whose 0 stands for the usual value. */
#define MEREL_NONE (-1)

typedef struct merel_rules {
    int flying;           /* whether three stones may fly */
    int no_mill_limit;    /* plies without a mill that draw; 0 for never */
    int count_placements; /* whether placements count toward that limit */
    merel_variant variant;
    int full_board_draws; /* if 0, White loses when twelve men fill the board; nothing to the other games */
    /* The house rules. With all at 0, the game is the usual one. */
    int double_mill_takes_two;
    merel_taking take_from_mills;
    int endgame_limit; /* a shorter no-mill limit while a side has three stones; 0 for the game's, or MEREL_NONE */
    int repetitions;   /* the occurrence of a position that draws; 0 for the third, or MEREL_NONE */
    int max_plies;     /* after which the game is drawn; 0 for any number */
} merel_rules;

/* Those of Nine Men's Morris; set `variant` in them for another game. */
merel_rules merel_default_rules(void);

/* A whole turn, as in "d6-d5xb4" or "d6xb4xa7". */
typedef struct merel_move {
    char text[12];
} merel_move;

#define MEREL_MAX_MOVES 528

typedef enum merel_result { MEREL_PLAYING, MEREL_WHITE_WON, MEREL_BLACK_WON, MEREL_DRAWN } merel_result;

typedef struct merel_game merel_game;

/* `position` is in any format that Merel reads, or NULL for the start. No position names its game: `rules` do, and
 * NULL `rules` are the default ones. */
merel_game* merel_game_new(const char* position, const merel_rules* rules, merel_error* error);
merel_game* merel_game_copy(const merel_game* game, merel_error* error);
void merel_game_free(merel_game* game);

/* Also after a draw by repetition or a limit, so that a record replays. The result stays that draw. */
merel_status merel_game_play(merel_game* game, const char* move, merel_error* error);
/* 0 if there is no turn to take back. */
int merel_game_undo(merel_game* game);
merel_result merel_game_result(const merel_game* game);

/* Returns the number of legal turns, and writes up to `capacity` of them. */
size_t merel_game_moves(const merel_game* game, merel_move* moves, size_t capacity);

/* The position string, and the JSON of the command `state`. Like snprintf, these write up to `size` bytes, a closing
 * zero among them, and return the length of the whole text; 0 if they fail. */
size_t merel_game_position(const merel_game* game, char* text, size_t size);
size_t merel_game_state(const merel_game* game, char* text, size_t size);

/* ---- Solved tables */

typedef struct merel_tables merel_tables;

typedef struct merel_value {
    int result; /* for the player to move: 1 wins, 0 draws, -1 loses */
    int plies;  /* to the next mill or the end; 0 for a draw, and -1 where pocket tables do not tell */
} merel_value;

/* `folder` may be a pocket file, or NULL for the one where the program looks. The tables then serve only games with
 * these `rules`, and keep at most 16 files open. */
merel_tables* merel_tables_open(const char* folder, const merel_rules* rules, merel_error* error);
/* A pocket file in memory. It is not copied, so it must outlive the tables. */
merel_tables* merel_tables_open_bytes(const void* bytes, size_t size, const merel_rules* rules, merel_error* error);
/* A pocket file that is read as needed, from any thread that uses the tables. The function returns how many bytes it
 * gave, fewer than `size` only at the end of the file, or -1 for an error. */
typedef int64_t (*merel_read)(void* user, uint64_t offset, void* bytes, size_t size);
merel_tables* merel_tables_open_reader(merel_read read, void* user, const merel_rules* rules, merel_error* error);
void merel_tables_free(merel_tables* tables);

/* Both probes read `tables`, which may be NULL, and the endings and openings that are built in. They count the clock
 * and repetitions. A table is tried again once its fault may have passed.
 *
 * MEREL_NOT_IN_TABLES if a table that it needs is missing or cannot be read, for a draw where the tables are for a
 * shorter no-mill limit, and for a win or loss that only the book knows. */
merel_status merel_tables_probe(const merel_tables* tables, const merel_game* game, merel_value* value,
                                merel_error* error);

typedef struct merel_full_value {
    int exact;         /* whether the result is known; if not, error->message says why */
    int result;        /* for the player to move: 1 wins, 0 draws, -1 loses */
    int plies_to_mill; /* or to the end, if that comes first. Both are -1 in a draw, or if not known */
    int plies_to_end;  /* at least: the no-mill limit or a repetition may bar the shortest way */
} merel_full_value;

merel_status merel_probe(const merel_tables* tables, const merel_game* game, merel_full_value* value,
                         merel_error* error);

/* ---- Searching */

/* MEREL_SKILL plays at the `skill` of the search's options. */
typedef enum merel_level MEREL_ANY_VALUE { MEREL_MAX, MEREL_EASY, MEREL_MEDIUM, MEREL_HARD, MEREL_SKILL } merel_level;

#define MEREL_MAX_SKILL 20

#define MEREL_MAX_PV 160

typedef struct merel_line {
    int rank; /* from 1 */
    int depth;
    int score; /* for the player to move, 100 to a stone */
    int mate;  /* whole moves to a proven end, negative for the loser; else 0 */
    int exact; /* whether the tables vouch for the result */
    uint64_t nodes;
    uint64_t time_ms;
    size_t pv_length; /* 0 only if the game is over */
    merel_move pv[MEREL_MAX_PV];
} merel_line;

/* Ends searches from any thread, also those that begin later. */
typedef struct merel_stop merel_stop;
merel_stop* merel_stop_new(merel_error* error);
void merel_stop_request(merel_stop* stop);
void merel_stop_free(merel_stop* stop);

/* Start from all zeros. The first limit reached ends the search. With no limit it takes a second, unless it has a
 * `stop` to wait for. */
typedef struct merel_search_options {
    int depth;
    uint64_t nodes;
    int64_t move_time_ms;
    int64_t clock_ms; /* the mover's */
    int64_t increment_ms;

    merel_level level;
    uint64_t seed;
    int multi_pv;
    const merel_tables* tables;

    const merel_stop* stop;
    /* Called on the searching thread for each line after each depth. A result other than 0 ends the search. */
    int (*on_line)(const merel_line* line, void* context);
    void* context;

    int skill; /* from 0, a beginner, to MEREL_MAX_SKILL, which is MEREL_MAX; only with the level MEREL_SKILL */
} merel_search_options;

typedef struct merel_searcher merel_searcher;

/* 0 gives the default: 16 MB, and one thread. */
merel_searcher* merel_searcher_new(size_t hash_mb, int threads, merel_error* error);
void merel_searcher_free(merel_searcher* searcher);
/* Forgets earlier searches. */
void merel_searcher_clear(merel_searcher* searcher);

/* The stack that a thread needs for a search or a session. On phones and on macOS a new thread gets less. */
#define MEREL_STACK_BYTES ((size_t)2 << 20)

/* Blocks. The turn to play is best->pv[0], however early the search was stopped. `options` may be NULL.
 * A search that had to do without one of its tables still gives MEREL_OK, with the cause in error->message, which is
 * otherwise empty. */
merel_status merel_search(merel_searcher* searcher, const merel_game* game, const merel_search_options* options,
                          merel_line* best, merel_error* error);

/* ---- The protocol: every command of docs/protocol.md, among them records, hints, reviews and puzzles */

typedef struct merel_session merel_session;

/* As the program without flags. `on_line` gets each line of output, without its end, and only during a send. */
merel_session* merel_session_new(void (*on_line)(const char* line, void* context), void* context, merel_error* error);
/* Not during a send. */
void merel_session_free(merel_session* session);

/* Takes one command, or a line for each, and calls `on_line` on this thread until they are answered. A command that is
 * refused is answered by an error line; the call fails only after `quit`, or if the machine does.
 * Meanwhile any thread, or `on_line`, may send more, such as "stop": that call returns at once, and the first one
 * delivers the answers. `go infinite` returns early if there is nothing left to find, and still awaits its "stop". */
merel_status merel_session_send(merel_session* session, const char* commands, merel_error* error);
/* Sends `position record` with this text, which needs no escapes. */
merel_status merel_session_send_record(merel_session* session, const char* record, merel_error* error);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using)

#endif
