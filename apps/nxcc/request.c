#include "apps/nxcc/request.h"

#include <fnmatch.h>
#include <string.h>

#include "apps/nxcc/mend/mend.h"
#include "nx/libc/table.h"

#define I860 "-Di860 -D__i860 -D__i860__"

/* The options of Intel's compilers. The first pattern that matches counts. */
static const struct {
    const char *pattern;
    const char *for_fortran; /* what nxf77 gives GCC instead */
    const char *for_any;     /* what every command does */
} PERIOD_OPTIONS[] = {
    {"-i860", "", I860},
    {"-nx", "", I860 " -D__PARAGON__"},
    {"-Mr8", "-fdefault-real-8 -fdefault-double-8", ""},
    {"-r8", "-fdefault-real-8 -fdefault-double-8", ""},
    {"-i8", "-fdefault-integer-8", ""},
    {"-Mextend", "-ffixed-line-length-132", ""},
    {"-Mbounds", "-fcheck=bounds", ""},
    {"-Mdclchk", "-fimplicit-none", ""},
    {"-Mdlines", "-fd-lines-as-code", ""},
    {"-Mrecursive", "-frecursive", ""},
    {"-Mreentrant", "-frecursive", ""},
    {"-Mnosave", "-frecursive", ""},
    {"-Mbackslash", "-fno-backslash", ""},
    {"-Mnobackslash", "-fbackslash", ""},
    {"-M[a-z]*", "", ""},
    {"-K[a-z]*", "", ""},
    {"-O[LM]*", "", ""},
    {"-X[acst]", "", ""},
};

/* These choose a processor, a way to link, or libraries that every program gets here. */
static const char NEEDLESS[] =
    "-i386 -vec -vx -sx -i4 -static -pie -no-pie -lkmath "
    "-lvec -lvxvec -lsxvec -lblas -llapack -lf -lnode -lhost -lnx "
    "-lsocket -lbsd -static-pie -static-libgfortran -fuse-ld=gold -pipe -lrpc -lmach "
    "-lstdc++ -lg++ -lC -liostream -mnx -mnoieee";

/* These sanitizers must be in a process from its start, and a node is loaded into a running one. */
static const char IMPOSSIBLE[] = "-fsanitize=*@(thread|leak)*";

static const char TAKES_VALUE[] = "-o -x -I -L -l -D -U -J -B -T -u -z -e -MF -MT -MQ -include "
                                  "-imacros -isystem -iquote -idirafter -Xlinker -Xassembler "
                                  "-Xpreprocessor --param -dumpbase -dumpdir -wrapper "
                                  "-dumpbase-ext -imultiarch -imultilib -iprefix -isysroot "
                                  "-iwithprefix -iwithprefixbefore -A -aux-info";

static const char MAKES_NO_PROGRAM[] = "-c -S -E -M -MM -fsyntax-only -shared -r -###";

bool nxcc_takes_value(const char *word)
{
    return nx_library_lists(TAKES_VALUE, word);
}

static bool read_own_option(nxcc_request *self, const char *word)
{
    if (nx_library_lists("-host -node -nx -nxs", word)) {
        self->host = strcmp(word, "-host") == 0;
        return strcmp(word, "-nx") != 0; /* which defines macros too */
    }
    if (nx_library_lists("-m32 -m64", word)) {
        self->m32 = strcmp(word, "-m32") == 0;
    } else if (strcmp(word, "--help") == 0) {
        self->help = true;
    } else if (strcmp(word, "--version") == 0) {
        self->version = true;
    } else if (strcmp(word, "--period-tools") == 0) {
        self->period_tools = true;
    } else if (strcmp(word, "--show-cflags") == 0) {
        self->shows_cflags = true;
    } else if (strcmp(word, "--show-libs") == 0) {
        self->shows_libs = true;
    } else {
        return false;
    }
    return true;
}

static bool read_period_option(nxcc_request *self, const char *word, bool fortran)
{
    if (nx_library_lists("-Mvect* -Mnovect", word)) {
        nxcc_words_add_each(&self->arguments, word[2] == 'v' ? "-fplugin-arg-meter-vect"
                                                             : "-fplugin-arg-meter-novect");
        return true;
    }
    for (size_t row = 0; row < sizeof PERIOD_OPTIONS / sizeof *PERIOD_OPTIONS; row++) {
        if (fnmatch(PERIOD_OPTIONS[row].pattern, word, 0) == 0) {
            nxcc_words_add_each(&self->arguments, fortran ? PERIOD_OPTIONS[row].for_fortran : "");
            nxcc_words_add_each(&self->arguments, PERIOD_OPTIONS[row].for_any);
            return true;
        }
    }
    return nx_library_lists(NEEDLESS, word);
}

nxcc_request nxcc_request_read(int argc, char **argv, bool fortran)
{
    nxcc_request self = {.output = "a.out"};
    const nxcc_words all = {argv, (size_t)argc};
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (read_own_option(&self, word) || read_period_option(&self, word, fortran)) {
            continue;
        }
        if (strcmp(word, "-traditional") == 0 && !fortran && !nxcc_words_has(&all, "-E")) {
            word = "-D" MEND_TRADITIONAL_MACRO;
        }
        self.impossible = fnmatch(IMPOSSIBLE, word, FNM_EXTMATCH) == 0 ? word : self.impossible;
        nxcc_words_add(&self.arguments, word);
        bool has_value = nxcc_takes_value(word) && i + 1 < argc;
        if (has_value) {
            nxcc_words_add(&self.arguments, argv[++i]);
        }
        if (strncmp(word, "-o", 2) == 0) {
            self.output = has_value ? argv[i] : word + 2;
        }
        bool is_file = word[0] != '-' && fnmatch("*.h", word, 0) != 0;
        self.has_input |= is_file || strcmp(word, "-") == 0 || strncmp(word, "-l", 2) == 0;
        self.makes_no_program |= nx_library_lists(MAKES_NO_PROGRAM, word);
    }
    return self;
}
