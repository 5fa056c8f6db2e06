/* A context whose memory is counted, and can be made to run out. */
#ifndef SUPPORT_METERED_H
#define SUPPORT_METERED_H

#include "support/support.h"

typedef wick_status metered_work(wick_context *metered, void *data);

/* The most bytes that `work`, which must succeed, holds at once. */
size_t peak_memory(int threads, metered_work *work, void *data);
/* Runs `work` with its first allocation failing, then its second, until it gets through. Each time
 * it must say that memory ran out, free what it took, and leave the test's folder as it was. */
void fail_each_allocation(int threads, metered_work *work, void *data);
/* In the test's folder, hidden ones too. */
int count_files(void);

#endif
