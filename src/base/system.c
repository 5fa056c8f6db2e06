/* The calls that are the same on every system. */
#include "base/system.h"

#include <time.h>
#include <unistd.h>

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

unsigned long system_process_id(void)
{
    return (unsigned long)getpid();
}
