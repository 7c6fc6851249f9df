#include "apps/nxcc/mend/mend.h"

#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "apps/nxcc/toolchain.h"
#include "hypercube/support/folder.h"
#include "hypercube/support/memory.h"

static char *folder;

static void remove_folder(void)
{
    hc_folder_remove(folder);
}

char *mend_path(const char *name)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = hc_format("%s/nxcc-XXXXXX", parent && *parent ? parent : P_tmpdir);
        if (!mkdtemp(folder)) {
            error(1, errno, "cannot make %s", folder);
        }
        atexit(remove_folder);
    }
    return hc_format("%s/%s", folder, name);
}

char *mend_read(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file) {
        return NULL;
    }
    char *text = NULL;
    bool empty = getdelim(&text, &(size_t){0}, '\0', file) < 0;
    fclose(file);
    return empty ? hc_allocate(1, 1) : text;
}

char *mend_write(const char *name, const char *text)
{
    char *path = mend_path(name);
    FILE *file = fopen(path, "we");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
        error(1, errno, "cannot write %s", path);
    }
    return path;
}

bool mend_try(mend_job *job, const char *source, const char *options, const char *output)
{
    nxcc_words command = {0};
    for (char **word = job->command.items; *word; word++) {
        if (output && word[1] && strcmp(*word, "-o") == 0) {
            word++;
        } else {
            nxcc_words_add(&command, *word == job->source ? source : *word);
        }
    }
    nxcc_words_add_each(&command, options);
    /* The list of what the object depends on must not name the private folder. */
    if (source != job->source &&
        (nxcc_words_has(&command, "-MD") || nxcc_words_has(&command, "-MMD"))) {
        nxcc_words_add_each(&command, "-MF /dev/null");
    }
    if (output) {
        nxcc_words_add(&command, "-o");
        nxcc_words_add(&command, output);
    }
    int errors = memfd_create("diagnostics", MFD_CLOEXEC);
    bool compiled = nxcc_toolchain_run_into(&command, STDERR_FILENO, errors) == 0;
    job->diagnostics = mend_read(hc_format("/proc/self/fd/%d", errors));
    if (!job->diagnostics) {
        error(1, errno, "cannot read what %s said", *command.items);
    }
    close(errors);
    return compiled;
}
