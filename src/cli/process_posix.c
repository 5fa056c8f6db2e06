#include "cli/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static wick_context *_Atomic working_context;
static atomic_int caught_signal, relays;

/* Every thread may be blocked on a pipe, and a signal interrupts only one. So the handler sends the
 * signal again, and waits with it blocked, which makes the system deliver it to another thread. */
static void cancel_work(int number)
{
    const int saved_errno = errno;
    wick_context *context = working_context;
    caught_signal = number;
    if (context) {
        wick_context_set_cancelled(context, true);
        if (++relays % wick_context_threads(context) != 0) {
            kill(getpid(), number);
            poll(NULL, 0, 5);
        }
    }
    errno = saved_errno;
}

void process_begin(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void process_cancel_on_signal(wick_context *context)
{
    working_context = context;
    for (size_t i = 0; i < sizeof stop_signals / sizeof *stop_signals; i++) {
        struct sigaction before, action = {.sa_handler = context ? cancel_work : SIG_DFL};
        /* A signal that the parent has set to be ignored, as nohup does, stays ignored. */
        if (sigaction(stop_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &action, NULL);
    }
}

void process_end_if_signalled(void)
{
    if (caught_signal)
        raise(caught_signal);
}

bool process_can_draw_on(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

double process_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
