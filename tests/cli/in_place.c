/* What --in-place keeps of the file itself. */
#include "support/baking.h"
#include "support/png_files.h"

#include <stdio.h>
#include <string.h>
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

START_TEST(another_format_under_a_png_name_is_refused)
{
    save_dome("dome.png", 16, false);
    run_fails(1, "a.png: is not a PNG despite its name",
              "wick export dome.png -o a.webp && cp a.webp a.png && wick normal a.png --in-place");
    run_ok("cmp a.png a.webp");
}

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

#define CHUNK(name, text) ((struct chunk){name, text, sizeof(text) - 1})
#define EXIF(orientation)                                                                          \
    CHUNK("eXIf", "MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0" orientation "\0\0\0\0\0\0")

static struct chunk two_normals(void)
{
    return deflated_chunk("IDAT", "", 0, "\0\x80\x70\xff\x80\x90\xff", 7);
}

static const char *chunk_names(const char *path)
{
    const char *names = "";
    for (const struct chunk *chunk = read_chunks(path); chunk->name[0]; chunk++)
        names = test_format("%s%s ", names, chunk->name);
    return names;
}

static void assert_has_chunk(const char *path, struct chunk wanted)
{
    const struct chunk *found = find_chunk(read_chunks(path), wanted.name);
    ck_assert(found && found->count == wanted.count);
    ck_assert_mem_eq(found->bytes, wanted.bytes, wanted.count);
}

START_TEST(metadata_stays_on_its_side_of_the_pixels)
{
    const struct chunk copyright = CHUNK("tEXt", "Copyright\0An artist");
    const struct chunk resolution = CHUNK("pHYs", "\0\0\x2e\x23\0\0\x2e\x23\1");
    write_chunks("a.png", header_chunk(2, 1, 8, 2), CHUNK("gAMA", "\0\1\x86\xa0"), resolution,
                 CHUNK("bKGD", "\0\1\0\2\0\3"), CHUNK("iDOT", "offsets"), EXIF("\6"), two_normals(),
                 copyright, CHUNK("prVt", "safe to copy"));
    run_ok("wick convert a.png --flip-green --force --in-place");
    ck_assert_str_eq(chunk_names("a.png"), "IHDR pHYs bKGD eXIf IDAT tEXt prVt IEND ");
    assert_has_chunk("a.png", copyright);
    assert_has_chunk("a.png", resolution);
    assert_has_chunk("a.png", EXIF("\1"));
    ck_assert_int_eq(decode_png("a.png").height, 2);
    run_ok("wick convert a.png --depth 16 --force --in-place");
    ck_assert_str_eq(chunk_names("a.png"), "IHDR pHYs eXIf IDAT tEXt prVt IEND ");
}

START_TEST(an_indexed_file_stays_indexed_with_its_hidden_colours)
{
    write_chunks("a.png", header_chunk(2, 1, 8, 3), CHUNK("PLTE", "\x80\x70\xff\x80\x90\xff"),
                 CHUNK("tRNS", "\xff\0"), deflated_chunk("IDAT", "", 0, "\0\0\1", 3));
    run_ok("wick convert a.png --flip-green --force -o wanted.png");
    run_ok("wick convert a.png --flip-green --force --in-place");
    ck_assert_ptr_nonnull(find_chunk(read_chunks("a.png"), "PLTE"));
    ck_assert_mem_eq(decode_png("a.png").pixels, decode_png("wanted.png").pixels, 8);
}

START_TEST(what_cannot_be_kept_is_refused)
{
    const struct chunk frame =
        CHUNK("fcTL", "\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\0\0\0\0\0\0\1\0\2\0\0");
    if (_i)
        write_chunks("a.png", header_chunk(2, 1, 8, 2), two_normals(), CHUNK("mkTS", "layers"));
    else
        write_chunks("a.png", header_chunk(2, 1, 8, 2), CHUNK("acTL", "\0\0\0\1\0\0\0\0"),
                     two_normals(), frame,
                     deflated_chunk("fdAT", "\0\0\0\1", 4, "\0\x80\x80\xff\x80\x80\xff", 7));
    run_ok("cp a.png kept.png");
    run_fails(1, _i ? "mkTS chunk" : "separate picture",
              "wick convert a.png --flip-green --force --in-place");
    assert_same_files("a.png", "kept.png");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, metadata_stays_on_its_side_of_the_pixels);
    tcase_add_test(tests, an_indexed_file_stays_indexed_with_its_hidden_colours);
    tcase_add_loop_test(tests, what_cannot_be_kept_is_refused, 0, 2);
    tcase_add_test(tests, the_owner_the_group_and_the_mode_stay);
    tcase_add_loop_test(tests, hard_links_stay_as_the_file_grows_or_shrinks, 0, 2);
#ifdef __linux__
    if (geteuid() == 0)
        tcase_add_test(tests, a_file_that_is_shared_with_the_user_keeps_its_owner);
    tcase_add_loop_test(tests, extended_attributes_and_the_access_list_stay, 0, 2);
#endif
    tcase_add_test(tests, another_format_under_a_png_name_is_refused);
    tcase_add_loop_test(tests, a_save_during_the_run_is_an_error_and_stays, 0, 2);
}
