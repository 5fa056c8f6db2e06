/* What every test program shares. Each test runs in its own process, in an empty folder. */
#ifndef SUPPORT_SUPPORT_H
#define SUPPORT_SUPPORT_H

#include "wick.h"

#include <check.h>

/* Each program defines this, and adds its tests. */
void add_tests(TCase *tests);

/* Made afresh for each test: three threads and the best instruction set; an empty report. */
extern wick_context *context;
extern wick_report report;

/* Fails with the report's first fault. */
#define assert_ok(call) assert_status_at(call, WICK_OK, "", __FILE__, __LINE__)
/* Expects that status and a fault whose file, place or message has `words`; clears the report. */
#define assert_fails(call, status, words) assert_status_at(call, status, words, __FILE__, __LINE__)
void assert_status_at(wick_status found, wick_status wanted, const char *words, const char *file,
                      int line);

/* What these return lasts until the test ends. */
void *test_memory(size_t bytes); /* zeroed */
__attribute__((format(printf, 1, 2))) char *test_format(const char *format, ...);
wick_context *test_context(wick_cpu cpu, int threads);
wick_view test_view(int width, int height, wick_format format); /* zeroed */
wick_view random_view(int width, int height, wick_format format);

/* The same sequence on every run and system. */
void random_seed(uint64_t seed);
int random_int(int low, int high); /* both included */
double random_real(double low, double high);

/* Channels are red, green, blue and alpha in any format; missing alpha is full. */
int sample_at(wick_view view, int x, int y, int channel);
void set_sample(wick_view view, int x, int y, int channel, int value);
void set_pixel(wick_view view, int x, int y, int red, int green, int blue, int alpha);
void fill_view(wick_view view, int red, int green, int blue, int alpha);
/* The largest difference between two samples. The sizes and depths must match. */
int view_difference(wick_view a, wick_view b);

void write_bytes(const char *path, const void *bytes, size_t count);
void write_text(const char *path, const char *text);
/* With a terminator. `count` may be NULL. */
char *read_bytes(const char *path, size_t *count);
bool file_exists(const char *path);

/* A file of the project, or of the public corpus. */
const char *project_path(const char *relative);
const char *corpus_path(const char *relative);

struct outcome {
    int status; /* 128 + N for signal N */
    const char *out, *err;
};

/* Runs a shell command, in which `wick` is the program under test. */
__attribute__((format(printf, 1, 2))) struct outcome run(const char *format, ...);
/* Expects status 0 and nothing on stderr, and returns stdout. */
#define run_ok(...) assert_outcome_at(run(__VA_ARGS__), 0, NULL, __FILE__, __LINE__)
/* Expects that status, and `words` on stderr. */
#define run_fails(status, words, ...)                                                              \
    assert_outcome_at(run(__VA_ARGS__), status, words, __FILE__, __LINE__)
const char *assert_outcome_at(struct outcome outcome, int status, const char *words,
                              const char *file, int line);

#endif
