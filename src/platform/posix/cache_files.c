#include "platform/cache_files.h"

#include <fcntl.h>
#include <stddef.h>
#include <sys/stat.h>

bool wh_file_size_and_date(const char *path, uint64_t *size, double *date)
{
    struct stat facts;
    if (lstat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    *size = (uint64_t)facts.st_size;
    *date = (double)facts.st_mtime;
    return true;
}

void wh_file_renew(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
}

bool wh_folder_make_private(const char *path)
{
    return chmod(path, S_IRWXU) == 0;
}
