#include "hypercube/support/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* A compiler that is still ending may add files. */
enum {
    MOST_PASSES = 10
};

/* nftw and readdir allocate, which a signal handler must not. */
static void remove_at(int parent, const char *name)
{
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        unlinkat(parent, name, 0);
        return;
    }
    for (int pass = 0; unlinkat(parent, name, AT_REMOVEDIR) != 0 && pass < MOST_PASSES; pass++) {
        lseek(folder, 0, SEEK_SET);
        for (struct dirent64 entry; getdents64(folder, &entry, sizeof entry) > 0;) {
            lseek64(folder, entry.d_off, SEEK_SET); /* it may have read several */
            if (strcmp(entry.d_name, ".") != 0 && strcmp(entry.d_name, "..") != 0) {
                remove_at(folder, entry.d_name);
            }
        }
    }
    close(folder);
}

void hc_folder_remove(const char *path)
{
    remove_at(AT_FDCWD, path);
}
