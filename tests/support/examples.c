#include "support/examples.h"

#include <string.h>

void extract_examples(const char *page, const char *path)
{
    run_ok("sed -n '/^\\.Sh EXAMPLES/,/^\\.Sh/p' '%s' | "
           "sed -n 's/^\\.Dl //p; /^\\.Bd/,/^\\.Ed/p' | "
           "sed '/^\\.[BE]d/d; s/\\\\&//g; s/\\\\-/-/g; s/\\\\e/\\\\/g' > %s && test -s %s",
           project_path(page), path, path);
}

void copy_testdata(void)
{
    run_ok("cp -R \"$PROJECT\"/testdata/* . && rm -rf out sprites/lit");
}

static const char *frame_digests(const char *path)
{
    return run_ok("ffmpeg -v error -i '%s' -pix_fmt rgba -f framemd5 -", path);
}

bool same_frames(const char *path, const char *other)
{
    return !strcmp(frame_digests(path), frame_digests(other));
}
