#include "support/comma.h"

#include "support/support.h"

#include <locale.h>
#include <stdlib.h>

void use_decimal_comma(void)
{
    write_text(
        "comma.def",
        "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    write_text("comma.map", "<code_set_name> C\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    run("localedef -c -f ./comma.map -i ./comma.def ./comma");
    setenv("LOCPATH", ".", 1);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    ck_assert_str_eq(test_format("%.1f", 0.5), "0,5");
}
