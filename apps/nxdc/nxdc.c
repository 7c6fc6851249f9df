/* nxdc is nxcc with a pass between the preprocessor and the C compiler.
 *
 * It tells GCC to run those two apart, and to start each of its programs through
 * `nxdc --pass PROGRAM ...`. That translates the compiler's input in place, if it came from a .dc
 * file, and then becomes the program. So macros and #if work on the whole language, and GCC goes on
 * seeing to options, other inputs, temporary files and linking. */
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxdc/translate.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/output.h"

static const char USAGE[] = "Usage: nxdc [OPTION...] FILE.dc [FILE...] [-o PROGRAM]\n";

static const char HELP[] =
    "Compiles a program in the divide-and-conquer language. nxrun runs it.\n\n"
    "  --examples   Print the folder of the examples' sources\n"
    "  -save-temps  Keep the translated C, in a file that ends in .i\n"
    "  --help       Print this help\n"
    "  --version    Print the version\n\n"
    "Every other argument goes to nxcc, so C files, objects and libraries may be added.\n\n"
    "The program takes these options besides its own:\n"
    "  --balancer neighbourhood|steal|random\n"
    "  --chare-stats  Count the instances, and the memory that they took\n";

static bool ends_with(const char *text, size_t length, const char *suffix)
{
    size_t count = strlen(suffix);
    return length >= count && strncasecmp(text + length - count, suffix, count) == 0;
}

/* Does nothing unless the preprocessor's first line says that the text is a .dc file's. */
static void translate_in_place(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        return;
    }
    char *text = hc_allocate(NXDC_MAX_BYTES + 2, 1);
    size_t bytes = fread(text, 1, NXDC_MAX_BYTES + 1, file);
    if (ferror(file)) {
        error(1, errno, "cannot read %s", path);
    }
    fclose(file);
    if (!ends_with(text, strcspn(text, "\n"), ".dc\"")) {
        return;
    }
    if (bytes > NXDC_MAX_BYTES) {
        error(1, 0, "the program is over %d MiB with its headers; move plain C into a .c file",
              NXDC_MAX_BYTES >> 20);
    }
    FILE *output = fopen(path, "w");
    if (output && !nxdc_translate(text, output, stderr)) {
        exit(1);
    }
    if (!output || ferror(output) || fclose(output) != 0) {
        error(1, errno, "cannot write %s", path);
    }
}

static int become(const char *const *command)
{
    execvp(command[0], (char *const *)command);
    error(0, errno, "cannot run %s", command[0]);
    return 1;
}

/* Copies `words` up to their null, and returns the new end. */
static const char **append(const char **end, const char *const *words)
{
    while (*words) {
        *end++ = *words++;
    }
    return end;
}
#define APPEND(end, ...) append(end, (const char *const[]){__VA_ARGS__, NULL})

static int compile(int argc, char **argv)
{
    /* GCC splits -wrapper at commas, so this program is named by a descriptor, not by its path. */
    char wrapper[64];
    snprintf(wrapper, sizeof wrapper, "/proc/self/fd/%d,--pass", open("/proc/self/exe", O_RDONLY));
    const char **command = hc_allocate(5 * (size_t)argc + 16, sizeof *command);
    const char **end = APPEND(command, hc_home_command("nxcc"));
    end = APPEND(end, "-no-integrated-cpp", "-wrapper", wrapper);
    end = APPEND(end, "-include", "chare.h", "-include", "dc.h");
    for (int i = 1; i < argc; i++) {
        if (!ends_with(argv[i], strlen(argv[i]), ".dc") || argv[i][0] == '-') {
            end = APPEND(end, argv[i]);
        } else if (strcmp(argv[i - 1], "-o") == 0) {
            error(2, 0, "-o %s would overwrite a source; name the program after -o", argv[i]);
        } else {
            end = APPEND(end, "-x", "c", argv[i], "-x", "none");
        }
    }
    APPEND(end, "-ldc", "-lchare", "-lprogram");
    return become(command);
}

/* Returns whether the word was a question. */
static bool answer(const char *word)
{
    if (strcmp(word, "--help") == 0) {
        printf("%s%s", USAGE, HELP);
    } else if (strcmp(word, "--version") == 0) {
        printf("nxdc (nxcube) %s\n", HC_VERSION);
    } else if (strcmp(word, "--examples") == 0) {
        puts(hc_home_path("examples"));
    } else {
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    hc_output_check_at_exit();
    static char name[] = "nxdc";
    program_invocation_name = name;
    if (argc > 2 && strcmp(argv[1], "--pass") == 0) {
        if (argc > 4 && strcmp(argv[3], "-fpreprocessed") == 0) {
            translate_in_place(argv[4]);
        }
        return become((const char *const *)argv + 2);
    }
    bool has_file = false;
    for (int i = 1; i < argc; i++) {
        if (answer(argv[i])) {
            return 0;
        }
        has_file |= argv[i][0] != '-' && strcmp(argv[i - 1], "-o") != 0;
    }
    if (!has_file) {
        fprintf(stderr, "%sTry 'nxdc --help'.\n", USAGE);
        return 2;
    }
    return compile(argc, argv);
}
