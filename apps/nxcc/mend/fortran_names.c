/* Names that GCC takes otherwise than Intel's compiler did. */
#include <string.h>

#include "apps/nxcc/mend/fortran_forms.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

/* GNU's intrinsics, and those of Fortran 90 and after. Fortran 77's are not here, nor the bit,
 * degree and double complex functions that came from VAX. */
static const char FUNCTIONS[] =
    "ACCESS ACOSH ADJUSTL ADJUSTR ALGAMA ALL ANY ASINH ATANH BESJ0 BESJ1 BESJN BESY0 BESY1 BESYN "
    "BGE BGT BLE BLT CEILING COTAN COUNT CSHIFT DACOSH DASINH DATANH DBESJ0 DBESJ1 DBESJN DBESY0 "
    "DBESY1 DBESYN DCOTAN DERF DERFC DGAMMA DIGITS DLGAMA DOT_PRODUCT EOSHIFT EPSILON ERF ERFC "
    "EXPONENT FINDLOC FLOOR FNUM FRACTION GAMMA GETGID GETPID GETUID HUGE HYPOT IALL IANY IARGC "
    "IERRNO IPARITY IRAND ISATTY ISNAN KIND LBOUND LEADZ LEN_TRIM LGAMMA LNBLNK LOG_GAMMA MALLOC "
    "MASKL MASKR MATMUL MAXLOC MAXVAL MCLOCK MCLOCK8 MERGE MINLOC MINVAL MODULO NEAREST NORM2 "
    "NULL PACK PARITY POPCNT POPPAR PRECISION PRESENT PRODUCT RADIX RAN RAND RANGE RANK REPEAT "
    "RESHAPE SCALE SCAN SECNDS SHAPE SHIFTA SHIFTL SHIFTR SIZE SIZEOF SPACING SPREAD SUM TIME "
    "TIME8 TINY TRAILZ TRANSFER TRANSPOSE TRIM UBOUND UNPACK VERIFY";
static const char SUBROUTINES[] =
    "ABORT ALARM BACKTRACE CPU_TIME DATE_AND_TIME EXIT FLUSH FREE FSEEK GERROR GETARG GETENV "
    "GETLOG GMTIME IDATE ITIME LTIME PERROR RANDOM_NUMBER RANDOM_SEED SLEEP SRAND SYSTEM_CLOCK";
static const char EITHER[] =
    "CHDIR CHMOD CTIME DTIME ETIME FDATE FGET FGETC FPUT FPUTC FSTAT FTELL GETCWD HOSTNM KILL "
    "LINK LSTAT RENAME SECOND SIGNAL STAT SYMLNK SYSTEM TTYNAM UMASK UNLINK";

/* A name in one of these is not left for the compiler to guess at. */
static const char SPECIFICATIONS[] =
    "DIMENSION COMMON EXTERNAL INTRINSIC POINTER RECORD TARGET ENTRY SUBROUTINE FUNCTION";

static bool is_nx(const fortran_unit *unit, const fortran_statement *statement)
{
    return fortran_is_nx_header(fortran_line_of(unit->source, statement)->file);
}

static bool is_bare(const fortran_declaration *self)
{
    return self->to - self->from == strlen(self->name);
}

static bool is_needless(const fortran_unit *unit, const fortran_declaration *list,
                        const fortran_declaration *self)
{
    bool is_header = is_nx(unit, self->statement);
    if (self->is_nested || !is_bare(self) || strstr(self->statement->code, "::")) {
        return false;
    }
    for (const fortran_declaration *other = list; other->name; other++) {
        if (other == self || other->is_nested || strcmp(other->name, self->name) != 0) {
            continue;
        }
        bool repeats = other < self && strcmp(other->type, self->type) == 0;
        if (is_header == is_nx(unit, other->statement) ? repeats : is_header) {
            return true;
        }
    }
    return is_header && fortran_keyword(unit->first->code, 0, "SUBROUTINE") &&
           strcmp(self->name, fortran_routine_name(unit)) == 0;
}

/* Whether a header's PARAMETER gives a value to a name that is already spoken for. */
static bool is_overridden(const fortran_unit *unit, const fortran_declaration *list,
                          const fortran_statement *constant, const char *name)
{
    for (; list->name; list++) {
        if (strcmp(list->name, name) == 0 && !is_nx(unit, list->statement)) {
            return true;
        }
    }
    bool is_earlier = true;
    FORTRAN_EACH(other, unit)
    {
        is_earlier &= other != constant;
        if ((is_earlier || !is_nx(unit, other)) && fortran_keyword(other->code, 0, "PARAMETER(") &&
            (strstr(other->code, hc_format("(%s=", name)) ||
             strstr(other->code, hc_format(",%s=", name)))) {
            return true;
        }
    }
    return false;
}

void fortran_mend_declarations(const fortran_unit *unit)
{
    const fortran_declaration *list = fortran_declarations(unit);
    const fortran_declaration *each = list;
    while (each->name) {
        each++;
    }
    /* From the last, so that the places of the others hold, if the statement is well formed. */
    while (each != list) {
        each--;
        if (each->to <= strlen(each->statement->code) && is_needless(unit, list, each)) {
            const char *code = each->statement->code;
            bool has_next = code[each->to] == ',';
            size_t from = has_next ? each->from : code[each->from - 1] == ',' ? each->from - 1 : 0;
            fortran_splice(unit->source, each->statement, from, each->to + has_next, "");
        }
    }
    FORTRAN_EACH(statement, unit)
    {
        size_t at = is_nx(unit, statement) ? fortran_keyword(statement->code, 0, "PARAMETER(") : 0;
        if (at && is_overridden(unit, list, statement, fortran_name(statement->code, at))) {
            fortran_splice(unit->source, statement, 0, strlen(statement->text), "");
        }
    }
}

bool fortran_is_later_function(const char *name)
{
    return nx_library_lists(FUNCTIONS, name) || nx_library_lists(EITHER, name);
}

/* Whether it is an array, an argument, a statement function or the like. */
static bool is_specified(const fortran_unit *unit, const char *name)
{
    for (const fortran_declaration *each = fortran_declarations(unit); each->name; each++) {
        if (strcmp(each->name, name) == 0 &&
            each->statement->code[each->from + strlen(name)] == '(') {
            return true;
        }
    }
    FORTRAN_EACH(statement, unit)
    {
        const char *code = statement->code;
        size_t at = fortran_keyword(code, 0, SPECIFICATIONS);
        bool is_heading = statement == unit->first && *fortran_routine_name(unit);
        bool is_assigned = strcmp(fortran_name(code, 0), name) == 0 && strchr(code, '=');
        if (is_assigned || ((at || is_heading) && fortran_mentions(code + at, name))) {
            return true;
        }
    }
    return strcmp(fortran_routine_name(unit), name) == 0;
}

static void consider(nxcc_words *found, const char *kind, const char *name)
{
    if ((nx_library_lists(kind, name) || nx_library_lists(EITHER, name)) &&
        !nxcc_words_has(found, name)) {
        nxcc_words_add(found, name);
    }
}

nxcc_words fortran_later_intrinsics(const fortran_unit *unit)
{
    nxcc_words found = {0};
    FORTRAN_EACH(statement, unit)
    {
        const char *code = statement->code;
        size_t action = fortran_action(code);
        size_t called = fortran_keyword(code, action, "CALL");
        if (called) {
            consider(&found, SUBROUTINES, fortran_name(code, called));
        }
        for (size_t at = 0; code[at]; at++) {
            size_t start = code[at] == '(' ? fortran_name_start(code, at) : 0;
            if (start > 0 && start != action && code[fortran_find(code, at + 1, ":")] != ':') {
                consider(&found, FUNCTIONS, fortran_name(code, start));
            }
        }
    }
    nxcc_words names = {0};
    for (size_t i = 0; i < found.count; i++) {
        if (!is_specified(unit, found.items[i])) {
            nxcc_words_add(&names, found.items[i]);
        }
    }
    return names;
}
