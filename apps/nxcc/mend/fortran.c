/* Fixed-form Fortran that GCC has refused, and calls that it has taken for its own intrinsics. */
#include <ctype.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/intrinsics.h"
#include "apps/nxcc/mend/fortran_forms.h"
#include "apps/nxcc/mend/mend.h"
#include "apps/nxcc/request.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

/* An error may hide the next one in the same statement. */
enum {
    MOST_ROUNDS = 4
};

/* What follows the last option that begins with `prefix`, or null. */
static const char *option(const mend_job *job, const char *prefix)
{
    const char *value = NULL;
    for (char **word = job->command.items; *word; word++) {
        if (strncmp(*word, prefix, strlen(prefix)) == 0) {
            bool is_apart = nxcc_takes_value(*word);
            value = is_apart ? word[1] : *word + strlen(prefix);
        }
    }
    return value;
}

static bool is_on(const mend_job *job, const char *on, const char *off)
{
    bool result = false;
    for (char **word = job->command.items; *word; word++) {
        result = strcmp(*word, on) == 0 || (result && strcmp(*word, off) != 0);
    }
    return result;
}

static fortran_dialect dialect_of(const mend_job *job)
{
    const char *columns = option(job, "-ffixed-line-length-");
    fortran_dialect dialect = {.columns = columns ? strtoul(columns, NULL, 10) : 72,
                               .debug_lines_are_code =
                                   is_on(job, "-fd-lines-as-code", "-fd-lines-as-comments"),
                               .read = mend_read};
    nxcc_words_add(&dialect.folders, dirname(hc_format("%s", job->source)));
    for (char **word = job->command.items; *word; word++) {
        if (strncmp(*word, "-I", 2) == 0 && word[1]) {
            nxcc_words_add(&dialect.folders, (*word)[2] ? *word + 2 : word[1]);
        }
    }
    return dialect;
}

/* The file after any preprocessing. Null if that fails, or the form is free. */
static const char *text_of(mend_job job)
{
    const char *columns = option(&job, "-ffixed-line-length-");
    long count = columns ? strtol(columns, NULL, 10) : 0;
    if (!is_on(&job, "-ffixed-form", "-ffree-form") || count < 0 || (count > 0 && count < 7)) {
        return NULL;
    }
    if (!option(&job, "-cpp=") || option(&job, "-nocpp")) {
        return mend_read(job.source);
    }
    const char *path = mend_path("preprocessed");
    return mend_try(&job, job.source, "-E", path) ? mend_read(path) : NULL;
}

/* The job of compiling a copy, which is past the preprocessor, in the source's own folder. */
static mend_job job_for_copy(const mend_job *job, const fortran_source *source)
{
    mend_job copy = {0};
    for (char **word = job->command.items; *word; word++) {
        if (nx_library_lists("-MD -MMD -MF -MT -MQ", *word) && word[1]) {
            word++;
        } else if (!nx_library_lists("-M* -cpp*", *word) &&
                   (*word == job->source || strcmp(*word, job->source) != 0 ||
                    nxcc_takes_value(word[-1]))) {
            nxcc_words_add(&copy.command, *word);
            copy.source =
                *word == job->source ? copy.command.items[copy.command.count - 1] : copy.source;
        }
    }
    nxcc_words_add(&copy.command, hc_format("-I%s", *source->dialect.folders.items));
    nxcc_words_add_each(&copy.command, "-nocpp -fpreprocessed");
    nxcc_words_add_each(&copy.command, source->dialect.backslash_escapes ? "-fbackslash" : "");
    return copy;
}

static char *lower_case(const char *name)
{
    char *lower = hc_format("%s", name);
    for (char *each = lower; *each; each++) {
        *each = (char)tolower((unsigned char)*each);
    }
    return lower;
}

/* Adds a string to a section of the assembly that the job has written. */
static void add_string(const mend_job *job, const char *section, const char *text,
                       const char *directives)
{
    const char *path = option(job, "-o");
    FILE *assembly = path && strcmp(path, "-") != 0 ? fopen(path, "ae") : NULL;
    if (!assembly) {
        return;
    }
    fprintf(assembly, "%s\t.pushsection %s\n\t.string \"", directives, section);
    for (; *text; text++) {
        fprintf(assembly, *text >= ' ' && !strchr("\\\"", *text) ? "%c" : "\\%03o",
                (unsigned char)*text);
    }
    fputs("\"\n\t.popsection\n", assembly);
    fclose(assembly);
}

/* Leaves in the object what apps/nxcc/intrinsics.h describes. */
static void record_intrinsics(const mend_job *job, fortran_source *source)
{
    const char *subroutines = "";
    const char *references = "";
    bool is_modern = fortran_is_modern(source);
    for (fortran_unit unit = {.source = source}; fortran_next_unit(&unit);) {
        const char *own = fortran_routine_name(&unit);
        if (fortran_keyword(unit.first->code, 0, "SUBROUTINE") && fortran_is_later_function(own)) {
            subroutines = hc_format("%s %s", subroutines, own);
        }
        nxcc_words names = is_modern ? (nxcc_words){0} : fortran_later_intrinsics(&unit);
        for (size_t i = 0; i < names.count; i++) {
            const char *name = names.items[i];
            bool is_called = false;
            FORTRAN_EACH(each, &unit)
            {
                size_t at = fortran_keyword(each->code, fortran_action(each->code), "CALL");
                is_called |= at && strcmp(fortran_name(each->code, at), name) == 0;
            }
            fortran_declare(&unit, hc_format("EXTERNAL %s%s", name, is_called ? ";" : ""))
                ->is_optional = true;
            /* An unused reference draws the program's own routine out of an archive. */
            references = hc_format("%s\t.globl %s_\n", references, lower_case(name));
        }
    }
    if (!*subroutines && !*references) {
        return;
    }
    const char *options = source->dialect.backslash_escapes ? " -fbackslash" : "";
    for (char **word = job->command.items; *word; word++) {
        if (nx_library_lists("-f* -O* -g* -m* -std* --param*", *word) &&
            strcmp(*word, "-fintrinsic-modules-path") != 0 && !strpbrk(*word, " /")) {
            options = hc_format("%s %s", options, *word);
        }
    }
    add_string(job, NXCC_INTRINSICS_SECTION, subroutines, references);
    add_string(job, NXCC_INTRINSICS_SECTION, options, "");
    add_string(job, NXCC_INTRINSICS_SECTION, *references ? fortran_write(source) : "", "");
}

/* GCC's complaint about a statement that uses `name`, if that may be for taking it as intrinsic. */
static const char *complaint_about(const fortran_unit *unit, const char *name, const char *errors)
{
    bool has_type = false;
    for (const fortran_declaration *each = fortran_declarations(unit); each->name; each++) {
        has_type |= strcmp(each->name, name) == 0;
    }
    FORTRAN_EACH(statement, unit)
    {
        for (size_t at = 0; strstr(statement->code, name) && statement->code[at]; at++) {
            if (at > 0 && statement->origins[at] == statement->origins[at - 1]) {
                continue;
            }
            const fortran_line *line = &unit->source->lines[statement->origins[at]];
            const char *place = hc_format("%s:%ld:", line->file, line->number);
            for (const char *found = errors; (found = strstr(found, place)); found++) {
                const char *error = fortran_slice(found, 0, strcspn(found, "\n"));
                if (has_type || strstr(error, hc_format("'%s'", lower_case(name)))) {
                    return error;
                }
            }
        }
    }
    return NULL;
}

/* A call that does not fit an intrinsic is to the program's own routine. If the link finds only a
 * library's, GCC's complaint stands: `misfits` gets the symbol and the complaint. */
static bool declare_externals(mend_job *copy, fortran_source *source, nxcc_words *misfits)
{
    if (fortran_is_modern(source) ||
        mend_try(copy, mend_write("copy.f", fortran_write(source)),
                 "-fsyntax-only -w -fmax-errors=0 -fdiagnostics-plain-output",
                 mend_path("unused"))) {
        return false;
    }
    size_t before = misfits->count;
    for (fortran_unit unit = {.source = source}; fortran_next_unit(&unit);) {
        nxcc_words names = fortran_later_intrinsics(&unit);
        for (size_t i = 0; i < names.count; i++) {
            const char *complaint = complaint_about(&unit, names.items[i], copy->diagnostics);
            if (complaint) {
                fortran_declare(&unit, hc_format("EXTERNAL %s", names.items[i]));
                nxcc_words_add(misfits, hc_format("%s_", lower_case(names.items[i])));
                nxcc_words_add(misfits, complaint);
            }
        }
    }
    return misfits->count > before;
}

/* Intel's compiler took C's escapes in strings, and standard Fortran does not. */
static void note_escapes(const mend_job *job, fortran_source *source)
{
    if (source->dialect.backslash_escapes || option(job, "-fbackslash") ||
        option(job, "-fno-backslash")) {
        return;
    }
    for (const fortran_statement *each = source->statements; each; each = each->next) {
        if (strstr(each->text, "\\0") || strstr(each->text, "\\n")) {
            fortran_note(
                source, each,
                "warning: a backslash is an ordinary character here, and Intel's compiler "
                "took it as C does. Give -fbackslash for that, or -fno-backslash for this");
            return;
        }
    }
}

static void finish(mend_job *job, fortran_source *source)
{
    note_escapes(job, source);
    record_intrinsics(job, source);
    job->diagnostics = hc_format("%s%s", job->diagnostics, source->notes);
}

void mend_accept_fortran(mend_job *job)
{
    const char *text = text_of(*job);
    if (text) {
        fortran_source source = fortran_read(job->source, text, dialect_of(job));
        finish(job, &source);
    }
}

bool mend_fortran(mend_job *job)
{
    const char *text = text_of(*job);
    if (!text) {
        return false;
    }
    fortran_source source = fortran_read(job->source, text, dialect_of(job));
    if (source.has_escaped_quote && !option(job, "-fno-backslash")) {
        source.dialect.backslash_escapes = true;
        source = fortran_read(job->source, text, source.dialect);
        fortran_respell_quotes(&source);
    }
    for (fortran_unit unit = {.source = &source}; fortran_next_unit(&unit);) {
        fortran_mend_declarations(&unit);
        fortran_mend_expressions(&unit);
        fortran_mend_transfers(&unit);
    }
    mend_job copy = job_for_copy(job, &source);
    nxcc_words misfits = {0};
    for (int round = 0; round < MOST_ROUNDS && declare_externals(&copy, &source, &misfits);) {
        round++;
    }
    bool compiled = false;
    if (source.is_changed) {
        compiled = mend_try(&copy, mend_write("copy.f", fortran_write(&source)), "", NULL);
        job->diagnostics = copy.diagnostics;
    }
    if (!compiled) {
        job->diagnostics = hc_format("%s%s", job->diagnostics, source.notes);
        return false;
    }
    for (size_t i = 0; i < misfits.count; i++) {
        add_string(job, ".nx_misfits", misfits.items[i], "");
    }
    finish(job, &source);
    return true;
}
