/* lib/nxcube/compiler/mend COMMAND...: what nxcc gives GCC as its -wrapper. See mend.h. */
#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxcc/mend/advice.h"
#include "apps/nxcc/mend/mend.h"
#include "apps/nxcc/request.h"

/* Null for standard input, which cannot be read again. */
static const char *source_of(const nxcc_words *command)
{
    for (size_t i = 1; i < command->count && strcmp(command->items[i], "-") != 0; i++) {
        if (command->items[i][0] != '-') {
            return command->items[i];
        }
        i += nxcc_takes_value(command->items[i]) || strcmp(command->items[i], "-MD") == 0 ||
             strcmp(command->items[i], "-MMD") == 0;
    }
    return NULL;
}

static bool keeps_pointer_in_int(const mend_job *job)
{
    return !nxcc_words_has(&job->command, "-m32") &&
           (strstr(job->diagnostics, "integer of different size") ||
            strstr(job->diagnostics, "'int' makes pointer from integer") ||
            strstr(job->diagnostics, "makes integer from pointer"));
}

int main(int argc, char **argv)
{
    static char name[] = "nxcc";
    program_invocation_name = name;
    if (argc < 2) {
        error(2, 0, "only GCC runs this");
    }
    mend_job job = {0};
    for (int i = 1; i < argc; i++) {
        nxcc_words_add(&job.command, argv[i]);
    }
    job.source = source_of(&job.command);
    const char *pass = basename(argv[1]);
    bool is_c = strcmp(pass, "cc1") == 0;
    bool (*mend)(mend_job *) = is_c                           ? mend_c
                               : strcmp(pass, "cc1plus") == 0 ? mend_cxx
                               : strcmp(pass, "f951") == 0    ? mend_fortran
                               : strcmp(pass, "as") == 0      ? mend_assembly
                                                              : NULL;
    if (!mend || !job.source || nxcc_words_has(&job.command, "-E")) {
        execvp(argv[1], argv + 1);
        error(1, errno, "cannot run %s", argv[1]);
    }
    setenv("LC_ALL", "C", 1);
    bool compiled = mend_try(&job, job.source, "", NULL) && !(is_c && mend_c_is_due(&job));
    if (compiled && mend == mend_fortran) {
        mend_accept_fortran(&job);
    }
    compiled = compiled || mend(&job);
    fputs(job.diagnostics, stderr);
    fputs(mend_advice(job.diagnostics), stderr);
    if (keeps_pointer_in_int(&job)) {
        fprintf(stderr,
                "%s: note: a pointer does not fit an int here; build with -m32, where it does, as "
                "on the i860\n",
                job.source);
    }
    return compiled ? 0 : 1;
}
