/* getopt and strtok, which remember their place from one call to the next. */
#include <getopt.h>
#include <string.h>

#include "nx/process/process.h"

typedef int parser(int argc, char *const *argv, const char *letters, const struct option *names,
                   int *index);

int __posix_getopt(int argc, char *const *argv, const char *letters);

/* Part of getopt's place is hidden in the library. When another node has moved it, the parse so
 * far is repeated in silence. */
static int parse(parser *next, int argc, char *const *argv, const char *letters,
                 const struct option *names, int *index)
{
    static const nx_process *last_user;
    nx_process *process = nx_my_process();
    if (optind == 0 || argv != process->option_words) {
        process->option_calls = 0;
    }
    if (last_user != process || process->option_calls == 0) {
        int place = optind;
        int errors = opterr;
        optind = opterr = 0;
        next(1, argv, letters, names, NULL);
        for (int call = 0; call < process->option_calls; call++) {
            next(argc, argv, letters, names, NULL);
        }
        optind = place;
        opterr = errors;
    }
    last_user = process;
    process->option_words = argv;
    int letter = next(argc, argv, letters, names, index);
    process->option_calls = letter == -1 ? 0 : process->option_calls + 1;
    return letter;
}

#define DEFINE_SHORT(name)                                                                         \
    static int next_##name(int argc, char *const *argv, const char *letters,                       \
                           const struct option *names, int *index)                                 \
    {                                                                                              \
        (void)names;                                                                               \
        (void)index;                                                                               \
        return name(argc, argv, letters);                                                          \
    }                                                                                              \
    NX_LIBC(int, name, (int argc, char *const *argv, const char *letters))                         \
    {                                                                                              \
        return parse(next_##name, argc, argv, letters, NULL, NULL);                                \
    }
#define DEFINE_LONG(name)                                                                          \
    NX_LIBC(int, name,                                                                             \
            (int argc, char *const *argv, const char *letters, const struct option *names,         \
             int *index))                                                                          \
    {                                                                                              \
        return parse(name, argc, argv, letters, names, index);                                     \
    }
DEFINE_SHORT(getopt)
DEFINE_SHORT(__posix_getopt)
DEFINE_LONG(getopt_long)
DEFINE_LONG(getopt_long_only)

NX_LIBC(char *, strtok, (char *text, const char *separators))
{
    return strtok_r(text, separators, &nx_my_process()->token_rest);
}
