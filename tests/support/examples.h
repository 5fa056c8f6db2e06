/* Running what the documents tell a user to type. */
#ifndef SUPPORT_EXAMPLES_H
#define SUPPORT_EXAMPLES_H

#include "support/support.h"

/* Starts a command that neither the make that runs the tests nor the real home folder affects. */
#define AS_A_USER "unset MAKEFLAGS MFLAGS MAKELEVEL; export HOME=\"$PWD\"; "

/* Writes the displays in the EXAMPLES of one of the project's man pages to a file. */
void extract_examples(const char *page, const char *path);

/* Copies what is in testdata/ to the test's folder, without what a user has baked there. */
void copy_testdata(void);

#endif
