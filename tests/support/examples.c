#include "support/examples.h"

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
