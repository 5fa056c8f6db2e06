/* The settings of `wick check`, whose globs meet the maps in the folder. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <sys/stat.h>

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return seed % 8 ? mutate_bytes(bytes, count, capacity)
                    : mutate_text(bytes, count, capacity, seed);
}

void fuzz(const char *bytes, size_t count)
{
    /* A name of one letter over and over is the worst for a glob that backtracks. */
    if (mkdir("déjà vu", 0777) == 0)
        require(rename("art_n.png", "déjà vu/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa_n.png") == 0,
                "a map is moved");
    save_bytes("settings", bytes, count);
    check_path(".", &(wick_check_options){.config = "settings"});
}
