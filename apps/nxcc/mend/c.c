/* C is mended in two steps, since a form may lie in a header or come out of a macro: first the
 * macros, with the headers read in, and then the text that they expand to. */
#include <string.h>

#include "apps/nxcc/mend/c_forms.h"
#include "apps/nxcc/mend/c_macros.h"
#include "apps/nxcc/mend/mend.h"
#include "hypercube/support/memory.h"

enum {
    MOST_TRIES = 20
};

/* The preprocessor calls it an error to put ## beside a string, and yet does what was meant. */
static bool fails_only_to_paste(const char *diagnostics)
{
    const char *error = strstr(diagnostics, "error: ");
    while (error && strncmp(error, "error: pasting ", strlen("error: pasting ")) == 0) {
        error = strstr(error + 1, "error: ");
        if (!error) {
            return true;
        }
    }
    return false;
}

/* The source with its macros expanded, or null. `mended` is set if they were period ones. */
static c_token *expand(mend_job *job, bool *mended)
{
    char *path = mend_path("expanded.i");
    if (!mend_try(job, job->source, "-E -fdirectives-only -CC -fno-working-directory", path)) {
        return NULL;
    }
    c_token *unit = c_tokens_read(mend_read(path));
    *mended = c_macros_respell(unit, nxcc_words_has(&job->command, MEND_TRADITIONAL_MACRO));
    if (!mend_try(job, mend_write("macros.i", c_tokens_write(unit)),
                  "-E -fpreprocessed -fdirectives-only -fno-working-directory", path)) {
        if (!fails_only_to_paste(job->diagnostics)) {
            return NULL;
        }
        *mended = true;
    }
    return c_tokens_read(mend_read(path));
}

bool mend_c_is_due(const mend_job *job)
{
    return nxcc_words_has(&job->command, MEND_TRADITIONAL_MACRO) ||
           strstr(job->diagnostics, "only between quotes");
}

bool mend_ask_for_names(mend_job *job)
{
    static const char *const NAMES[] = {"NULL", "TRUE", "FALSE"};
    size_t count = job->command.count;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (strstr(job->diagnostics, hc_format("error: '%s' undeclared", NAMES[i])) ||
            strstr(job->diagnostics, hc_format("error: '%s' was not declared", NAMES[i]))) {
            nxcc_words_add(&job->command, hc_format("-DNX_WANTS_%s", NAMES[i]));
        }
    }
    return job->command.count > count;
}

bool mend_c(mend_job *job)
{
    if (mend_ask_for_names(job) && mend_try(job, job->source, "", NULL) && !mend_c_is_due(job)) {
        return true;
    }
    char *original = job->diagnostics;
    char *advice = hc_allocate(1, 1);
    bool mended = false;
    c_token *unit = expand(job, &mended);
    for (int tries = 0; unit && tries < MOST_TRIES; tries++) {
        char *text = c_tokens_write(unit);
        if (mend_try(job, mend_write("mended.i", text), "-fpreprocessed", NULL)) {
            /* An error that only the preprocessor finds is still one. */
            if (mended) {
                return true;
            }
            break;
        }
        unit = c_tokens_read(text);
        *advice = '\0';
        if (!c_forms_mend(unit, job->diagnostics, &advice)) {
            break;
        }
        mended = true;
    }
    job->diagnostics = hc_format("%s%s", mended ? job->diagnostics : original, advice);
    return false;
}
