#include "apps/nxcc/mend/advice.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <string.h>

#include "hypercube/support/memory.h"

#define BY_FILE "; open a FILE, and give a stdiobuf on it to an ostream or istream"

static const struct {
    const char *message;
    const char *source; /* the line that GCC quotes under it */
    const char *edit;
} EDITS[] = {
    {"*: /*/@(cube|nx).h: No such file*", "*", "remove the folder from the header's name"},
    {"*: @(String|builtin|Complex|Regex|task).h: No such file*", "*",
     "the classes of libg++ and cfront are not here; use the standard library's"},
    {"*: @(expression list treated as compound*|*complex*)", "*[ (]complex[ &*(]*",
     "cfront's complex is not here; include <complex>, and write std::complex<double>"},
    {"*'no@(create|replace)' is not a member of *ios*", "*", "a stream has no such mode" BY_FILE},
    {"*fstream* has no member named 'attach'*", "*", "a stream takes no descriptor" BY_FILE},
    {"*: invalid conversion from 'int' to 'const char\\*'*", "*fstream*",
     "a stream takes no descriptor" BY_FILE},
    {"*no matching function*fstream<char>::*(*,*,*)'", "*", "remove the third argument"},
    {"*: expected identifier before 'bool'", "*enum*", "C++ now has bool; remove this enum"},
    {"*: named return values are no longer supported", "*",
     "for 'T f() return t; {', write 'T f() { T t;', and return t wherever f ends"},
    {"*: default argument given for parameter *", "*",
     "remove the default from the definition, and keep the declaration's"},
    {"*: binding reference of type * discards qualifiers", "*return*",
     "a const member cannot return a reference that changes it; put const before the return type"},
    {"*: ignoring return value of 'alloca'*", "*",
     "a node has one stack, so threads that change stacks with alloca cannot run; build without "
     "them"},
};

/* The edit for one line of GCC's, or null. */
static const char *edit_for(const char *message, const char *source)
{
    for (size_t row = 0; row < sizeof EDITS / sizeof *EDITS; row++) {
        if (fnmatch(EDITS[row].message, message, FNM_EXTMATCH) == 0 &&
            fnmatch(EDITS[row].source, source, 0) == 0) {
            return EDITS[row].edit;
        }
    }
    return NULL;
}

char *mend_advice(const char *diagnostics)
{
    char *advice = hc_allocate(1, 1);
    char *rest = hc_format("%s", diagnostics);
    for (const char *line = strsep(&rest, "\n"), *next; (next = strsep(&rest, "\n")); line = next) {
        const char *message = strstr(line, ": ");
        bool is_fault =
            message && fnmatch(": @(error|fatal error|warning): *", message, FNM_EXTMATCH) == 0;
        const char *edit = is_fault ? edit_for(message, next) : NULL;
        if (edit) {
            advice = hc_format("%s%.*s: note: %s\n", advice, (int)(message - line), line, edit);
        }
    }
    return advice;
}
