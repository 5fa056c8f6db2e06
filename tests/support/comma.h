#ifndef SUPPORT_COMMA_H
#define SUPPORT_COMMA_H

/* Builds a locale that writes 0,5 in the test's folder, and sets it as a host program might. */
void use_decimal_comma(void);

#endif
