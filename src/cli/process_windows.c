/* The arguments are UTF-8 because the manifest beside this file asks for that. */
#include "cli/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

/* Windows shells leave wildcards to the program, and this has the C library expand them. */
int _dowildcard = -1;

static SRWLOCK context_lock = SRWLOCK_INIT;
static wick_context *working_context;
static atomic_bool stop_requested;
static UINT shell_code_page;

/* Runs on a thread of its own. It cannot wake a read from a pipe, so a second request, like one
 * that comes with no work to cancel, ends the process at once. */
static BOOL WINAPI cancel_work(DWORD event)
{
    AcquireSRWLockExclusive(&context_lock);
    const bool handled = working_context && !atomic_exchange(&stop_requested, true);
    if (handled)
        wick_context_set_cancelled(working_context, true);
    ReleaseSRWLockExclusive(&context_lock);
    /* When the window is closing, to return would end the process before it has tidied up. */
    if (handled && event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return handled;
}

static void restore_console(void)
{
    SetConsoleOutputCP(shell_code_page);
}

void process_begin(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    shell_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    SetConsoleCtrlHandler(cancel_work, TRUE);
}

void process_cancel_on_signal(wick_context *context)
{
    AcquireSRWLockExclusive(&context_lock);
    working_context = context;
    ReleaseSRWLockExclusive(&context_lock);
}

void process_end_if_signalled(void)
{
    if (stop_requested)
        exit((int)STATUS_CONTROL_C_EXIT);
}

bool process_can_draw_on(FILE *stream)
{
    const HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

double process_seconds(void)
{
    return (double)GetTickCount64() * 1e-3;
}
