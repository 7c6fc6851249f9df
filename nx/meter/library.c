#include "nx/meter/library.h"

#include <string.h>

/* The first row that lists a name counts. */
static const nx_library_charge CHARGES[] = {
    {"__errno_location __ctype_* expect expect_with_probability alloca alloca_with_align "
     "stack_save stack_restore va_start va_end va_copy prefetch assume_aligned constant_p "
     "program_figure",
     HC_OP_INTEGER, 0, 0, true},
    {"abs labs llabs toupper tolower toascii isalnum isalpha isascii isblank iscntrl isdigit "
     "isgraph islower isprint ispunct isspace isupper isxdigit htonl htons ntohl ntohs bswap* "
     "clz* ctz* ffs* popcount* parity* _gfortran_ishftc*",
     HC_OP_INTEGER, 3, 0, true},
    {"fabs copysign fmin fmax fdim isnan isinf isinf_sign isfinite finite signbit fpclassify "
     "__isnan __isinf __finite __signbit __fpclassify conj creal cimag",
     HC_OP_DOUBLE_ADD, 1, 0, true},
    {"floor ceil trunc round rint nearbyint lround llround iround lrint llrint lfloor lceil "
     "ldexp frexp modf scalbn logb ilogb nextafter",
     HC_OP_CONVERT, 2, 0, true},
    {"powi fma _gfortran_pow_*", HC_OP_DOUBLE_MULTIPLY, 3, 0, true},
    {"fmod remainder drem", HC_OP_DOUBLE_DIVIDE, 2, 0, true},
    {"div ldiv lldiv", HC_OP_INTEGER_DIVIDE, 1, 0, true},
    {"sqrt hypot cabs", HC_OP_SQUARE_ROOT, 1, 0, true},
    {"sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log "
     "log2 log10 log1p cbrt erf erfc carg",
     HC_OP_TRANSCENDENTAL, 1, 0, true},
    {"pow sincos cexpi gamma lgamma tgamma j0 j1 jn y0 y1 yn csqrt cexp clog csin ccos ctan cpow",
     HC_OP_TRANSCENDENTAL, 2, 0, true},
    {"memcpy memmove mempcpy memset memcmp bcopy bcmp", HC_OP_CALL, 1, 3, true},
    {"bzero", HC_OP_CALL, 1, 2, true},
    {"strtod strtof strtold atof ecvt fcvt gcvt strftime", HC_OP_FORMAT, 1, 0, false},
    {"strlen strnlen strcpy strncpy strcat strncat strcmp strncmp strcasecmp strncasecmp strcoll "
     "strchr strrchr strstr strspn strcspn strpbrk strtok strtok_r strsep strdup strndup strerror "
     "strtol strtoul strtoll strtoull stpcpy stpncpy memchr memrchr memccpy index rindex atoi atol "
     "atoll "
     "_gfortran_string_* _gfortran_compare_string _gfortran_concat_string _gfortran_adjust* "
     "_gfortran_select_string",
     HC_OP_LIBRARY_CALL, 1, 0, true},
    {"malloc calloc realloc reallocarray free cfree memalign valloc aligned_alloc posix_memalign "
     "rand srand rand_r random srandom initstate setstate drand48 erand48 lrand48 nrand48 mrand48 "
     "jrand48 srand48 seed48 lcong48 qsort qsort_r bsearch getenv getopt getopt_long "
     "getc fgetc getchar ungetc putc fputc putchar fgets gets getline getdelim fread fwrite fputs "
     "_gfortran_rand _gfortran_irand _gfortran_srand _gfortran_random_r* _gfortran_st_* "
     "_gfortran_internal_pack _gfortran_internal_unpack",
     HC_OP_LIBRARY_CALL, 1, 0, false},
    {"printf fprintf sprintf snprintf dprintf asprintf vprintf vfprintf vsprintf vsnprintf "
     "vdprintf vasprintf puts perror scanf fscanf sscanf vscanf vfscanf vsscanf "
     "_gfortran_transfer_* program_printf program_fprintf",
     HC_OP_FORMAT, 1, 0, false},
};

bool nx_library_lists(const char *names, const char *name)
{
    while (*names) {
        size_t length = strcspn(names, " ");
        bool prefix = length > 0 && names[length - 1] == '*';
        if (strncmp(names, name, length - prefix) == 0 && (prefix || !name[length])) {
            return true;
        }
        names += length + strspn(names + length, " ");
    }
    return false;
}

static const nx_library_charge *find(const char *name)
{
    for (size_t row = 0; row < sizeof CHARGES / sizeof *CHARGES; row++) {
        if (nx_library_lists(CHARGES[row].names, name)) {
            return &CHARGES[row];
        }
    }
    return NULL;
}

/* sinf and sinl cost what sin does. */
static const nx_library_charge *find_other_precision(const char *name)
{
    char stem[32] = "";
    size_t length = strlen(name);
    if (length < 2 || length > sizeof stem || !strchr("fl", name[length - 1])) {
        return NULL;
    }
    memcpy(stem, name, length - 1);
    const nx_library_charge *charge = find(stem);
    bool numerical = charge && charge->operation >= HC_OP_DOUBLE_ADD &&
                     charge->operation <= HC_OP_TRANSCENDENTAL;
    return numerical ? charge : NULL;
}

const char *nx_library_plain_name(const char *name, char *room)
{
    static const char *const DECORATIONS[] = {"__builtin_", "__isoc99_", "__isoc23_"};
    static const char CHECKED[] = "_chk";
    for (size_t i = 0; i < sizeof DECORATIONS / sizeof *DECORATIONS; i++) {
        if (strncmp(name, DECORATIONS[i], strlen(DECORATIONS[i])) == 0) {
            name += strlen(DECORATIONS[i]);
        }
    }
    size_t length = strlen(name);
    if (strncmp(name, "__", 2) != 0 || length < 2 + sizeof CHECKED ||
        length >= NX_LIBRARY_NAME_BYTES || strcmp(name + length - strlen(CHECKED), CHECKED) != 0) {
        return name;
    }
    *(char *)mempcpy(room, name + 2, length - 2 - strlen(CHECKED)) = '\0';
    return room;
}

const nx_library_charge *nx_library_charge_of(const char *name)
{
    char plain[NX_LIBRARY_NAME_BYTES];
    name = nx_library_plain_name(name, plain);
    const nx_library_charge *charge = find(name);
    return charge ? charge : find_other_precision(name);
}
