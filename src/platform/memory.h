/* memory.h - hints to the allocator, and what the process uses. A system may ignore the hints. */
#ifndef WH_PLATFORM_MEMORY_H
#define WH_PLATFORM_MEMORY_H

#include <stddef.h>

enum { WH_HUGE_PAGE = 1 << 21 };

/* WH_HUGE_PAGE bytes, on one page if the system can. NULL if memory ran out; free() frees it. */
void *wh_allocate_huge_page(void);
/* For a block that will be filled from its start. */
void wh_prefer_huge_pages(void *block, size_t size);
/* Has malloc() take its first megabytes from huge pages, and keep large blocks that are freed. It
 * affects the whole process, so it is for a program to call, and never for the library. */
void wh_tune_heap(void);

/* Says that a block is about to be written whole, so the system may map its pages all at once. */
void wh_prefault(void *block, size_t size);
/* The most that the process has had in RAM, in bytes. */
size_t wh_peak_memory(void);

#endif
