/* What --in-place keeps of the file itself. */
#include "support/baking.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

static struct stat status_of(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    return status;
}

static void convert_in_place(const char *user, const char *options)
{
    run_ok("wick convert a.png %2$s -o wanted.png && %1$s wick convert a.png %2$s --in-place", user,
           options);
    assert_same_files("a.png", "wanted.png");
    ck_assert_str_eq(run_ok("ls -A | grep tmp || true"), "");
}

/* Only root can give a file to another user. */
START_TEST(the_owner_the_group_and_the_mode_stay)
{
    save_dome("a.png", 16, false);
    ck_assert(geteuid() != 0 || chown("a.png", 1234, 5678) == 0);
    ck_assert_int_eq(chmod("a.png", 0660), 0);
    const struct stat before = status_of("a.png");
    convert_in_place("", "--mirror x --strength 2");
    const struct stat after = status_of("a.png");
    ck_assert(after.st_uid == before.st_uid && after.st_gid == before.st_gid);
    ck_assert_uint_eq(after.st_mode, before.st_mode);
}

START_TEST(hard_links_stay_as_the_file_grows_or_shrinks)
{
    save_dome("a.png", 200, false);
    run_ok("ln a.png link.png");
    convert_in_place("", _i ? "--resize 200%" : "--resize 10%");
    run_ok("test a.png -ef link.png && cmp a.png wanted.png");
}

#ifdef __linux__
/* Without this capability, root cannot give its new file away, like any other user. */
START_TEST(a_file_that_is_shared_with_the_user_keeps_its_owner)
{
    save_dome("a.png", 16, false);
    ck_assert_int_eq(chown("a.png", 1234, 5678), 0);
    convert_in_place("setpriv --bounding-set -chown", "--strength 2");
    ck_assert(status_of("a.png").st_uid == 1234 && status_of("a.png").st_gid == 5678);
}

START_TEST(extended_attributes_and_the_access_list_stay)
{
    /* user::rw-, user:1234:rw-, group::r--, mask::rw-, other::---, as the kernel stores them. */
    static const char list[] = "\2\0\0\0\1\0\6\0\377\377\377\377\2\0\6\0\322\4\0\0"
                               "\4\0\4\0\377\377\377\377\20\0\6\0\377\377\377\377"
                               "\40\0\0\0\377\377\377\377";
    const char *name = _i ? "system.posix_acl_access" : "user.rating";
    char found[sizeof list];
    save_dome("a.png", 16, false);
    if (setxattr("a.png", name, list, sizeof list - 1, 0) != 0) {
        fprintf(stderr, "Skipped: this file system has no %s.\n", name);
        return;
    }
    convert_in_place("", "--strength 2");
    ck_assert_int_eq(getxattr("a.png", name, found, sizeof found), sizeof list - 1);
    ck_assert_mem_eq(found, list, sizeof list - 1);
}
#endif

/* The editor saves after the input is read and before the output is opened. */
static wick_status edit_meanwhile(void *save, wick_context *shared, const wick_task *task,
                                  wick_report *faults)
{
    const wick_view read = load_view(task->input);
    run_ok("%s", (const char *)save);
    return wick_image_write(shared, read, task->outputs[0], faults);
}

START_TEST(a_save_during_the_run_is_an_error_and_stays)
{
    static char *const saves[] = {"cp saved.png a.png", "cp saved.png new && mv new a.png"};
    save_dome("a.png", 16, false);
    save_art("saved.png", 8, 8);
    const wick_batch batch = {(const char *[]){"a.png"}, 1, .in_place = true, .run = edit_meanwhile,
                              .user = saves[_i]};
    assert_fails(wick_batch_run(context, &batch, &report), WICK_ERROR_FILE, "another program");
    ck_assert_str_eq(run_ok("cmp a.png saved.png && ls -A"), "a.png\nsaved.png\n");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_owner_the_group_and_the_mode_stay);
    tcase_add_loop_test(tests, hard_links_stay_as_the_file_grows_or_shrinks, 0, 2);
#ifdef __linux__
    if (geteuid() == 0)
        tcase_add_test(tests, a_file_that_is_shared_with_the_user_keeps_its_owner);
    tcase_add_loop_test(tests, extended_attributes_and_the_access_list_stay, 0, 2);
#endif
    tcase_add_loop_test(tests, a_save_during_the_run_is_an_error_and_stays, 0, 2);
}
