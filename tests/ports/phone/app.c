/* Searches each game in a thread of its own, with the stack that merel.h asks for. */
#include <merel.h>
#include <pthread.h>
#include <stdio.h>

static void* search(void* variant) {
    merel_error error;
    merel_line best;
    merel_rules rules = merel_default_rules();
    rules.variant = *(merel_variant*)variant;
    merel_game* game = merel_game_new(NULL, &rules, &error);
    merel_searcher* searcher = merel_searcher_new(1, 1, &error);
    const merel_search_options options = {.nodes = 5000};
    if (merel_search(searcher, game, &options, &best, &error) == MEREL_OK) {
        printf("bestmove %s\n", best.pv[0].text);
    } else {
        puts(error.message);
    }
    merel_searcher_free(searcher);
    merel_game_free(game);
    return NULL;
}

int main(void) {
    merel_variant variants[] = {MEREL_NINE, MEREL_TWELVE};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, MEREL_STACK_BYTES);
    for (int index = 0; index < 2; ++index) {
        pthread_t thread;
        if (pthread_create(&thread, &attributes, search, &variants[index]) != 0) return 1;
        pthread_join(thread, NULL);
    }
    return 0;
}
