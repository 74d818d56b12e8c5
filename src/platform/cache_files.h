/* cache_files.h - what a cache needs of files: when they were written, and who may read them. */
#ifndef WH_PLATFORM_CACHE_FILES_H
#define WH_PLATFORM_CACHE_FILES_H

#include <stdbool.h>
#include <stdint.h>

/* The size of a regular file, and when it was written, in seconds since 1970. False for all else,
 * and for a link. */
bool wh_file_size_and_date(const char *path, uint64_t *size, double *date);
/* Dates a file as if it had just been written. */
void wh_file_renew(const char *path);
/* Closes a folder to other users. False, with errno, if it is not this user's. */
bool wh_folder_make_private(const char *path);

#endif
