/* What `wick check` reads besides images: its settings, whose globs meet the maps in the folder, a
 * baseline, and the import settings of Godot and Unity. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* A name of one letter over and over is the worst for a glob that backtracks. */
#define NORMAL_MAP "déjà vu/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa_n.png"

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return seed % 8 ? mutate_bytes(bytes, count, capacity)
                    : mutate_text(bytes, count, capacity, seed);
}

static void check_beside(const char *import_path, const char *bytes, size_t count)
{
    save_bytes(import_path, bytes, count);
    check_path(NORMAL_MAP, NULL);
    remove(import_path);
}

void fuzz(const char *bytes, size_t count)
{
    if (mkdir("déjà vu", 0777) == 0)
        require(rename("art_n.png", NORMAL_MAP) == 0, "a map is moved");
    if (*bytes != '{') {
        check_beside(*bytes == '[' ? NORMAL_MAP ".import" : NORMAL_MAP ".meta", bytes, count);
        return;
    }
    save_bytes("settings", bytes, count);
    check_path(".", strstr(bytes, "\"findings\"") ? &(wick_check_options){.baseline = "settings"}
                                                  : &(wick_check_options){.config = "settings"});
}
