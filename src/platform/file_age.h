/* file_age.h - when files were written, for a cache that drops the oldest. */
#ifndef WH_PLATFORM_FILE_AGE_H
#define WH_PLATFORM_FILE_AGE_H

#include <stdbool.h>
#include <stdint.h>

/* The size of a regular file, and when it was written, in seconds since 1970. False for all else,
 * and for a link. */
bool wh_file_size_and_date(const char *path, uint64_t *size, double *date);
/* Dates a file as if it had just been written. */
void wh_file_renew(const char *path);

#endif
