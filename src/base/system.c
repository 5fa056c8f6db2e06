/* The calls that are the same on every system. */
#include "base/system.h"

#include "base/hash.h"

#include <time.h>
#include <unistd.h>

uint64_t file_version(struct file_facts facts)
{
    const uint64_t words[] = {facts.kind, facts.number, facts.bytes, (uint64_t)facts.changed};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = hash_add(hash, words[i]);
    return hash | 1;
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool system_close(FILE *stream)
{
    return stream == stdin || (stream == stdout ? fflush(stream) : fclose(stream)) == 0;
}

bool system_set_length(FILE *stream, uint64_t bytes)
{
    return fflush(stream) == 0 && ftruncate(fileno(stream), (off_t)bytes) == 0;
}

unsigned long system_process_id(void)
{
    return (unsigned long)getpid();
}
