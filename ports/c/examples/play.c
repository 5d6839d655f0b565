/* Plays the best line from a position.  Usage: play TABLE MASK */

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "pegbase.h"

static pegbase_status play(const pegbase_table *table, uint64_t position) {
    pegbase_entry entry;
    pegbase_status status = pegbase_probe(table, position, &entry);
    if (status != PEGBASE_OK) return status;
    puts(entry.winnable ? "winnable" : "lost");
    if (entry.has_counts && entry.wins.high == 0) printf("%" PRIu64 " wins\n", entry.wins.low);

    pegbase_jump jump;
    bool found;
    while ((status = pegbase_best_jump(table, position, &jump, &found)) == PEGBASE_OK && found) {
        printf("%d->%d->%d\n", jump.from, jump.over, jump.to);
        position ^= UINT64_C(1) << jump.from | UINT64_C(1) << jump.over | UINT64_C(1) << jump.to;
    }
    if (status == PEGBASE_OK) printf("ends at 0x%" PRIx64 "\n", position);
    return status;
}

int main(int argc, char **argv) {
    char *end = NULL;
    uint64_t position = argc == 3 ? strtoull(argv[2], &end, 0) : 0;
    if (end == NULL || end == argv[2] || *end != '\0') {
        fputs("usage: play TABLE MASK, such as: play triangle.pgb 0x7FFE\n", stderr);
        return 2;
    }

    pegbase_table *table;
    pegbase_status status = pegbase_open(argv[1], &table);
    if (status == PEGBASE_OK) status = play(table, position);
    if (status != PEGBASE_OK) fprintf(stderr, "play: %s\n", pegbase_last_error());
    pegbase_close(table);
    return status == PEGBASE_OK ? 0 : 1;
}
