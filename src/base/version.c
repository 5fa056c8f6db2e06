#include "wick.h"

int wick_version(void)
{
    return WICK_VERSION_NUMBER;
}
