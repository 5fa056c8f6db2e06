/* Checking images and scenes for faults, and comparing images. */
#ifndef WICK_CHECK_H
#define WICK_CHECK_H

#include "maps.h"

WICK_BEGIN_API

/* wick-check(1) says what each rule finds, and how a file's kind is told from its name. */

typedef enum wick_rule {
    WICK_RULE_UNREADABLE,
    WICK_RULE_SCENE,
    WICK_RULE_SIZE_MISMATCH,
    WICK_RULE_NOT_A_NORMAL_MAP,
    WICK_RULE_GAMMA,
    WICK_RULE_GREEN_DIRECTION,
    WICK_RULE_NON_UNIT,
    WICK_RULE_BACK_FACING,
    WICK_RULE_TILTED,
    WICK_RULE_COLOR_PROFILE,
    WICK_RULE_ALPHA_MISMATCH,
    WICK_RULE_STENCIL,
    WICK_RULE_GLOSS,
    WICK_RULE_BANDING,
    WICK_RULE_SEAM,
    WICK_RULE_DIMENSIONS,
    WICK_RULE_LIGHT,
    WICK_RULE_ORIENTATION,
    WICK_RULE_SRGB_IMPORT,
    WICK_RULE_DIFFERENCE /* only from wick_compare */
} wick_rule;

#define WICK_MAX_RULES 32

typedef enum wick_check_severity {
    WICK_CHECK_DEFAULT,
    WICK_CHECK_OFF,
    WICK_CHECK_WARNING,
    WICK_CHECK_ERROR
} wick_check_severity;

typedef enum wick_kind {
    WICK_KIND_BY_NAME, /* only in settings */
    WICK_KIND_NORMAL,
    WICK_KIND_HEIGHT,
    WICK_KIND_PACKED,
    WICK_KIND_COLOR,
    WICK_KIND_SPECULAR,
    WICK_KIND_GLOSS,
    WICK_KIND_STENCIL,
    WICK_KIND_EMISSIVE,
    WICK_KIND_DATA, /* any other map of numbers, such as roughness */
    WICK_KIND_SCENE /* only in results; also a scene that does not parse */
} wick_kind;

/* Both end with NULL. */
extern const char *const wick_rule_names[], *const wick_kind_names[];

/* What is asked of a file. Zeroed, it is the default. */
typedef struct wick_check_settings {
    wick_kind as;
    wick_green expect_green;
    wick_wrap wrap;
    bool power_of_two;
    int max_size;                     /* 0 for any */
    bool strict;                      /* warnings fail too */
    uint32_t ignore;                  /* a bit, 1 << rule, for each rule to leave out */
    wick_encoding encoding;           /* of normal maps */
    uint8_t severity[WICK_MAX_RULES]; /* a wick_check_severity for each rule */
} wick_check_settings;

extern const wick_field wick_check_fields[];

typedef struct wick_check_options {
    wick_check_settings settings; /* what is not zero here wins over `config` */
    const char *config;           /* a JSON file of settings for each glob; may be NULL */
    const char *const *excludes;  /* globs */
    size_t exclude_count;
    const char *baseline; /* an earlier JSON report, whose findings are left out; may be NULL */
    bool fix;             /* carry out the repairs that can be undone */
} wick_check_options;

/* As in a wick_fault, no string is NULL, and `message` holds users' text as it came. */
typedef struct wick_finding {
    wick_rule rule;
    bool is_error;
    const char *place; /* as in "lights[2]" or "pixel 3,4" */
    int line, column;
    const char *message;
    const char *repair;           /* a command for a POSIX shell, or empty */
    bool is_fixed;                /* by `fix`, so it does not count, and `repair` undoes that */
    const wick_mention *mentions; /* the settings that `message` names */
    size_t mention_count;
} wick_finding;

typedef struct wick_checked_file {
    const char *path;
    wick_kind kind;
    wick_green green; /* of a normal map, by its pixels */
    bool failed;      /* it has an error, or a warning under `strict` */
    const wick_finding *findings;
    size_t finding_count;
} wick_checked_file;

typedef struct wick_check_result {
    const wick_checked_file *files; /* in the byte order of their paths */
    size_t file_count;
    size_t passed_over;
    size_t errors, warnings;
    bool failed; /* a file did, or there was none to check */
    size_t fixed;
    size_t known;           /* findings that were left out because the baseline has them */
    size_t assumed_directx; /* maps whose green down passes only because most others have it too */
    const char *const *unsupported; /* the images among `passed_over` that wick cannot read */
    size_t unsupported_count;
    bool is_comparison; /* it comes from wick_compare */
} wick_check_result;

/* Checks images, scenes and whole folders. What is wrong with them is in the result, so the call
 * fails only for bad options, lack of memory or cancellation. `options` may be NULL. */
wick_status wick_check(wick_context *context, const char *const *paths, size_t path_count,
                       const wick_check_options *options, wick_check_result **result,
                       wick_report *report);
/* The rules that need only one image, on pixels in memory. `name` stands for its path. */
wick_status wick_check_view(wick_context *context, wick_view view, const char *name,
                            const wick_check_settings *settings, wick_check_result **result,
                            wick_report *report);

/* Zeroed, it is the default. */
typedef struct wick_compare_options {
    double tolerance; /* in levels out of 255, or for normal maps in degrees */
    wick_kind as;     /* WICK_KIND_NORMAL or WICK_KIND_COLOR, or else the names decide */
    const char *diff; /* a file, or for folders a folder, to show where they differ; may be NULL */
} wick_compare_options;

extern const wick_field wick_compare_fields[];

/* Compares two images, animations or folders, as wick-compare(1) describes. `failed` in the result
 * says that they differ, and the call fails only as wick_check does. `options` may be NULL. */
wick_status wick_compare(wick_context *context, wick_source a, wick_source b,
                         const wick_compare_options *options, wick_check_result **result,
                         wick_report *report);

void wick_check_result_free(wick_check_result *result);

typedef enum wick_check_format {
    WICK_CHECK_TEXT, /* with only a few examples where a rule has many findings */
    WICK_CHECK_JSON,
    WICK_CHECK_GITHUB,
    WICK_CHECK_JUNIT,
    WICK_CHECK_FULL_TEXT
} wick_check_format;

/* Hands the command's report to `take` piece by piece, as UTF-8 in which every name is safely
 * escaped. It spells settings as the command's flags. */
void wick_check_print(const wick_check_result *result, wick_check_format format,
                      void (*take)(void *user, const char *text), void *user);

WICK_END_API

#endif
