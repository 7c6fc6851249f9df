#include "apps/nxlab/frame/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

lab_file lab_file_open(const char *format, ...)
{
    lab_file self = {0};
    LAB_FORMAT(self.path, format);
    if (!program_result_open(&self.result, self.path)) {
        lab_fail("cannot write %s: %s", self.path, strerror(errno));
    }
    self.stream = self.result.stream;
    return self;
}

void lab_file_close(lab_file *self)
{
    if (!program_result_close(&self->result)) {
        lab_fail("cannot write %s: %s", self->path, strerror(errno));
    }
    free(self->path);
    *self = (lab_file){0};
}

void lab_make_folder(const char *path)
{
    if (*path == '\0') {
        lab_refuse("the output folder's name is empty");
    }
    char *folder = hc_format("%s/", path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
            lab_refuse("cannot make the folder %s: %s", folder, strerror(errno));
        }
        *slash = '/';
    }
    if (access(folder, W_OK | X_OK) != 0) {
        lab_refuse("cannot write in %s: %s", path, strerror(errno));
    }
    free(folder);
}
