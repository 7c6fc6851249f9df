/* The C++ of cfront and GCC 2 is mended in its preprocessed text, and then tried by today's rules
 * and by those of 1998, where a stream is a pointer and fewer words are reserved. */
#include <string.h>

#include "apps/nxcc/mend/cxx_forms.h"
#include "apps/nxcc/mend/mend.h"
#include "hypercube/support/memory.h"

static size_t errors_in(const char *diagnostics)
{
    size_t count = 0;
    for (const char *at = diagnostics; (at = strstr(at, "error: ")); at++) {
        count++;
    }
    return count;
}

/* The source with its headers read in, or null. */
static c_token *expand(mend_job *job, const char *dialect, const char *more)
{
    char *path = mend_path("expanded.ii");
    char *options = hc_format("-E -fno-working-directory %s %s", dialect, more);
    return mend_try(job, job->source, options, path) ? c_tokens_read(mend_read(path)) : NULL;
}

static bool try_dialect(mend_job *job, const char *dialect)
{
    c_token *unit = expand(job, dialect, "");
    if (unit && cxx_forms_declare_streams(unit)) {
        unit = expand(job, dialect, "-include fstream.h");
    }
    if (!unit) {
        return false;
    }
    cxx_forms_mend(unit);
    return mend_try(job, mend_write("mended.ii", c_tokens_write(unit)),
                    hc_format("-fpreprocessed %s", dialect), NULL);
}

/* Ours is the first -std, and so the only one if the user gave none. */
static bool has_chosen_dialect(const mend_job *job)
{
    size_t count = 0;
    for (char **word = job->command.items; *word; word++) {
        count += strncmp(*word, "-std=", strlen("-std=")) == 0 || strcmp(*word, "-ansi") == 0;
    }
    return count > 1;
}

/* If no try compiles, the user sees the one that came nearest. */
bool mend_cxx(mend_job *job)
{
    static const char *const DIALECTS[] = {"", "-std=gnu++98 -fno-operator-names"};
    char *nearest = job->diagnostics;
    mend_ask_for_names(job);
    for (size_t i = 0; i < (has_chosen_dialect(job) ? 1 : 2); i++) {
        if (try_dialect(job, DIALECTS[i])) {
            return true;
        }
        size_t errors = errors_in(job->diagnostics);
        nearest = errors && errors < errors_in(nearest) ? job->diagnostics : nearest;
    }
    job->diagnostics = nearest;
    return false;
}
