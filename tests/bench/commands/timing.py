"""Running things and timing them. A contender is a command line or a function."""

import glob
import math
import os
import shlex
import shutil
import subprocess
import time


def words(line):
    return [name for word in shlex.split(line)
            for name in (sorted(glob.glob(word)) if "*" in word else [word])]


def runner(contender):
    if callable(contender):
        return contender
    arguments = words(contender)
    program = shutil.which(arguments[0])  # now, since a search would count for a small job
    may_find_faults = "compare" in arguments or ("check" in arguments and "--wrap" in arguments)
    streams = (1, 2) if arguments[0] == "compare" else (1,)  # ImageMagick's result is on stderr
    silent = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in streams]

    def run():
        child = os.posix_spawn(program, arguments, os.environ, file_actions=silent)
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) not in (0, may_find_faults):
            raise SystemExit(f"bench: failed: {contender}")
    return run


def race(contenders, rounds, prepare=lambda: None):
    """The best milliseconds of each. They take turns, so a busy moment cannot favour one."""
    runs, best = [runner(contender) for contender in contenders], [math.inf] * len(contenders)
    for _ in range(rounds):
        for index, run in enumerate(runs):
            prepare()
            start = time.perf_counter()
            run()
            best[index] = min(best[index], (time.perf_counter() - start) * 1e3)
    return best


def peak_megabytes(line):
    """Through GNU time, since a child of this large process would start with its peak."""
    done = subprocess.run(["time", "-f", "%M", *words(line)], capture_output=True, check=True)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def figure(milliseconds):
    return f"{milliseconds:.1f}" if milliseconds < 10 else f"{milliseconds:,.0f}"


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
