#include "platform/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* For all pages that a block touches. */
static inline void advise(void *block, size_t size, int advice)
{
    size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - before, before + size, advice);
}

void wh_prefer_huge_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= WH_HUGE_PAGE)
        advise(block, size, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

void *wh_allocate_huge_page(void)
{
    void *page = aligned_alloc(WH_HUGE_PAGE, WH_HUGE_PAGE);
    if (page)
        wh_prefer_huge_pages(page, WH_HUGE_PAGE);
    return page;
}

#ifdef M_TRIM_THRESHOLD
/* One huge page costs as much as some fifty small ones. A huge page must be aligned, so a block
 * that is never used fills the heap almost up to the first. The pages that it leaves serve a
 * command that needs little. */
static void start_heap_on_huge_pages(void)
{
    enum { HUGE_BYTES = 4 * WH_HUGE_PAGE, SMALL_BYTES = 32 << 10 };
    static void *volatile filler;
    mallopt(M_MMAP_THRESHOLD, 2 * HUGE_BYTES);
    char *block = malloc(SMALL_BYTES + WH_HUGE_PAGE + HUGE_BYTES + SMALL_BYTES);
    if (!block)
        return;
    size_t gap = WH_HUGE_PAGE - ((uintptr_t)block + SMALL_BYTES) % WH_HUGE_PAGE;
    wh_prefer_huge_pages(block + gap + SMALL_BYTES, HUGE_BYTES);
    free(block);
    filler = malloc(gap);
    (void)filler;
}
#endif

void wh_tune_heap(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    start_heap_on_huge_pages();
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void wh_prefault(void *block, size_t size)
{
    wh_prefer_huge_pages(block, size);
#ifdef MADV_POPULATE_WRITE
    enum { WORTH_A_CALL = 128 << 10 };
    if (size >= WORTH_A_CALL)
        advise(block, size, MADV_POPULATE_WRITE);
#endif
}

/* On Linux, getrusage() also counts the memory of the program that started this one. */
size_t wh_peak_memory(void)
{
    struct rusage usage;
    long kilobytes = getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, "VmHWM:", 6) == 0)
            kilobytes = strtol(line + 6, NULL, 10);
    }
    if (status)
        fclose(status);
    return (size_t)kilobytes * 1024;
}
