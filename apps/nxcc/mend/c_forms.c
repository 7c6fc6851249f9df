#include "apps/nxcc/mend/c_forms.h"

#include <fnmatch.h>
#include <string.h>

#include "hypercube/support/memory.h"

/* One of GCC's errors. */
typedef struct {
    c_token *first;   /* of the file */
    c_token *at;      /* each token of the line that it names, in turn */
    const char *name; /* the first that the message quotes */
    char **advice;
} complaint;

static bool advise(const complaint *error, const char *edit)
{
    *error->advice =
        hc_format("%s%s:%d: note: %s\n", *error->advice, error->at->file, error->at->line, edit);
    return false;
}

static bool rename_all(c_token *first, const char *old, const char *new, bool in_system_too)
{
    for (c_token *token = first; token->file; token++) {
        if (c_is(token, old) && (in_system_too || !token->is_system)) {
            token->text = new;
        }
    }
    return true;
}

static c_token *start_of_statement(c_token *token)
{
    while (token[-1].file && !c_is(token - 1, "; { }")) {
        token--;
    }
    return token;
}

/* Whether one of `words` comes before the token in its statement. */
static bool comes_after(c_token *token, const char *words)
{
    c_token *before = start_of_statement(token);
    while (before < token && !c_is(before, words)) {
        before++;
    }
    return before < token;
}

/* The first of `marks` from `token` on, outside brackets. */
static c_token *next_mark(c_token *token, const char *marks)
{
    while (token->file && !c_is(token, marks)) {
        token = c_is(token, "( [ {") ? c_partner(token) : token;
        token += token->file != NULL;
    }
    return token;
}

/* The first token after the list of a K&R definition's parameters, from a later one. */
static c_token *start_of_parameters(c_token *token)
{
    while (token[-1].file && !(c_is(token - 1, ")") && c_is_word(token))) {
        token--;
    }
    return token;
}

/* Where the function or the declaration that holds the token begins. */
static c_token *start_at_file_scope(c_token *token)
{
    bool in_function = token->braces > 0;
    while (token->braces > 0) {
        token--;
    }
    /* A K&R definition declares its parameters between their list and its body. */
    return start_of_statement(in_function && c_is(token - 1, ";") ? start_of_parameters(token)
                                                                  : token);
}

static char *spelling_of(const c_token *from, const c_token *to)
{
    char *text = hc_allocate(1, 1);
    for (; from < to; from++) {
        text = c_is(from, "extern static") ? text : hc_format("%s %s", text, from->text);
    }
    return text;
}

/* Takes `name` out of its declaration, and declares it static at file scope instead. */
static bool move_to_file_scope(c_token *name)
{
    c_token *start = start_of_statement(name);
    c_token *declarators = start;
    while (declarators < name && c_is_word(declarators)) {
        declarators++;
    }
    /* That may have passed the name of another declarator. */
    if (declarators < name && !c_is(declarators, "*") &&
        !(c_is(declarators, "(") && c_is(declarators + 1, "*"))) {
        declarators -= declarators > start;
    }
    c_token *from = declarators;
    c_token *to = next_mark(from, ", ;");
    while (to < name) {
        from = to + 1;
        to = next_mark(from, ", ;");
    }
    if (!to->file || (c_is(name + 1, "(") && !c_is(to - 1, ")"))) {
        return false;
    }
    c_prepend(start_at_file_scope(name),
              hc_format("static%s%s; ", spelling_of(start, declarators), spelling_of(from, to)));
    if (c_is(to, ",")) {
        to++;
    } else if (from > declarators) {
        from--;
    } else {
        from = start;
    }
    for (; from < to; from++) {
        from->text = "";
    }
    return true;
}

/* main() { static int f(); */
static bool mend_static_in_block(const complaint *error)
{
    return c_is(error->at, error->name) && c_is(error->at + 1, "(") &&
           comes_after(error->at, "static") && move_to_file_scope(error->at);
}

/* extern int n; ... static int n; */
static bool mend_extern_then_static(const complaint *error)
{
    if (!c_is(error->at, error->name)) {
        return false;
    }
    for (c_token *token = error->first; token < error->at; token++) {
        bool declares = c_is(token, error->name) && !token->is_system &&
                        (comes_after(token, "extern") || (!token->braces && c_is(token + 1, "(")));
        if (declares && !comes_after(token, "static")) {
            return move_to_file_scope(token);
        }
    }
    return false;
}

/* Counts the pointers to `type` in all declarations of `name`, and has them point to `new`. */
static int retype_pointers(c_token *first, const char *name, const char *type, const char *new)
{
    int count = 0;
    for (c_token *token = first; token->file; token++) {
        if (!c_is(token, name) || (token->braces > 0 && !comes_after(token, "extern char void"))) {
            continue;
        }
        c_token *end = c_is(token + 1, "(") ? c_partner(token + 1) : token;
        if (end->file && c_is_word(end + 1) && !c_is(end + 1, "__attribute__ __asm__")) {
            end = next_mark(end, "{");
        }
        for (c_token *word = start_of_statement(token); word < end; word++) {
            if (c_is(word, type) && c_is(word + 1, "*")) {
                word->text = new;
                count++;
            }
        }
    }
    return count;
}

/* void put(void *); ... void put(char *text) { */
static bool mend_void_for_char(const complaint *error)
{
    return c_is(error->at, error->name) &&
           retype_pointers(error->first, error->name, "char", "char") > 0 &&
           retype_pointers(error->first, error->name, "void", "char") > 0;
}

/* The same in a K&R definition, where GCC names the parameter and not the function. */
static bool mend_void_for_char_parameter(const complaint *error)
{
    if (!c_is(error->at, error->name)) {
        return false;
    }
    c_token *close = start_of_parameters(error->at) - 1;
    c_token *open = close->file ? c_partner(close) : close;
    return open->file && open[-1].file &&
           mend_void_for_char(&(complaint){error->first, open - 1, open[-1].text, error->advice});
}

/* Every file is given a declaration of the library's errno. */
static bool mend_own_errno(const complaint *error)
{
    return c_is(error->at, "errno") && rename_all(error->first, "errno", "errno_name", false);
}

/* extern long errno; means the library's. */
static bool mend_long_errno(const complaint *error)
{
    if (!c_is(error->at, "errno") || !comes_after(error->at, "long") ||
        comes_after(error->at, "static")) {
        return false;
    }
    error->at->text = "errno_unused";
    return true;
}

/* <math.h> has made a number of the program's own HUGE. */
static bool mend_own_huge(const complaint *error)
{
    static const char VALUE[] = "3.40282347e+38F";
    return c_is(error->at, VALUE) && rename_all(error->first, VALUE, "HUGE", true);
}

/* A name that C has since made a keyword. */
static bool mend_keyword(const complaint *error)
{
    const c_token *word = error->at;
    bool is_name = (c_is(word, "asm typeof") && !c_is(word + 1, "(")) || c_is(word, "inline") ||
                   (c_is(word, "restrict") && (!c_is(word - 1, "* [") || c_is(word + 1, "( ; =")));
    return is_name && !c_is_word(word + 1) &&
           rename_all(error->first, word->text, hc_format("%s_name", word->text), false);
}

/* FILE *log = stdout; The stream's own address stands in until the node starts. */
static bool mend_stream_in_initializer(const complaint *error)
{
    c_token *stream = error->at;
    if (!c_is(stream, "stdin stdout stderr")) {
        return false;
    }
    c_token *equals = stream;
    while (equals[-1].file && !c_is(equals, ";") &&
           !(c_is(equals, "=") && !c_is(equals - 2, "."))) {
        equals--;
    }
    if (!c_is(equals, "=") || (equals->braces > 0 && !comes_after(equals, "static"))) {
        return false;
    }
    if (comes_after(equals, "const")) {
        return advise(error, "stdin, stdout and stderr are no constants; remove 'const'");
    }
    c_token *name = equals - 1;
    while (c_is(name, "]") && c_partner(name)->file) {
        name = c_partner(name) - 1;
    }
    stream->text = hc_format("(void *)&%s", stream->text);
    const char *call = hc_format("nx_settle_streams(&%s, sizeof %s)", name->text, name->text);
    const char *own = hc_format("nx_streams_%td", stream - error->first);
    c_token *end = next_mark(equals, ";");
    c_append(end, equals->braces > 0
                      ? hc_format(" __attribute__((unused)) int %s = %s;", own, call)
                      : hc_format(" __attribute__((constructor)) static void %s(void) { %s; }", own,
                                  call));
    c_append(end, " int nx_settle_streams(void *, unsigned long);");
    return true;
}

/* The last token of the name, member or element that begins at `token`. */
static c_token *end_of_operand(c_token *token)
{
    while (c_is(token, "*")) {
        token++;
    }
    token = c_is(token, "(") ? c_partner(token) : token;
    while (token->file && c_is(token + 1, "[ . ->")) {
        token = c_is(token + 1, "[") ? c_partner(token + 1) : token + 2;
    }
    return token;
}

/* ((int *) p)++ and (char *) p += n: the pointer is taken as one of the cast's type. */
static bool mend_assignment_to_cast(const complaint *error)
{
    c_token *open = error->at;
    c_token *close = c_is(open, "(") && c_is_word(open + 1) ? c_partner(open) : NULL;
    if (!close || !close->file || !(c_is_word(close + 1) || c_is(close + 1, "( *"))) {
        return false;
    }
    c_token *from = open;
    c_token *to = end_of_operand(close + 1);
    c_token *operand_end = to;
    while (to->file && c_is(from - 1, "(") && c_is(to + 1, ")")) {
        from--;
        to++;
    }
    bool is_stepped =
        to->file && (c_is(from - 1, "++ --") || (from < open && c_is(to + 1, "++ --")));
    bool is_assigned = to->file && c_is(to + 1, "= += -=") && !c_is(from - 1, "*");
    if (!(is_stepped || is_assigned) || c_is(open - 1, "if while for")) {
        return false;
    }
    if (!c_is(close - 1, "*")) {
        return advise(error,
                      "C no longer assigns to a cast; for '(T) x += n', write 'x = (T) x + n'");
    }
    /* GCC's next try refuses an operand that is narrower than a pointer. */
    c_prepend(open, "(*");
    close->text = hc_format("*)(char (*)[sizeof(%s) == sizeof(void *) ? 1 : -1])&",
                            spelling_of(close + 1, operand_end + 1));
    c_append(operand_end, ")");
    return true;
}

static const struct {
    const char *message;
    bool (*mend)(const complaint *error);
} FORMS[] = {
    {"invalid storage class for function *", mend_static_in_block},
    {"conflicting types for 'errno'*", mend_long_errno},
    {"*'errno'*", mend_own_errno},
    {"conflicting types for *", mend_void_for_char},
    {"argument * doesn't match prototype", mend_void_for_char_parameter},
    {"static declaration of * follows non-static declaration", mend_extern_then_static},
    {"expected identifier*", mend_own_huge},
    {"initializer element is not constant", mend_stream_in_initializer},
    {"lvalue required as *", mend_assignment_to_cast},
    {"*", mend_keyword},
};

static bool mend_line(complaint error, const char *place, const char *message)
{
    bool mended = false;
    const char *start = "";
    for (error.at = error.first; error.at->file; error.at++) {
        if (error.at->line != error.at[-1].line || error.at->file != error.at[-1].file) {
            start = hc_format("%s:%d:", error.at->file, error.at->line);
        }
        bool is_there = strncmp(place, start, strlen(start)) == 0;
        for (size_t row = 0; is_there && row < sizeof FORMS / sizeof *FORMS; row++) {
            mended |= fnmatch(FORMS[row].message, message, 0) == 0 && FORMS[row].mend(&error);
        }
    }
    return mended;
}

bool c_forms_mend(c_token *first, const char *diagnostics, char **advice)
{
    static const char MARK[] = ": error: ";
    bool mended = false;
    char *rest = hc_format("%s", diagnostics);
    for (const char *line; (line = strsep(&rest, "\n"));) {
        const char *message = strstr(line, MARK);
        if (message) {
            const char *quote = strchrnul(message, '\'');
            quote += *quote != '\0';
            const char *name = hc_format("%.*s", (int)strcspn(quote, "'"), quote);
            mended |=
                mend_line((complaint){first, NULL, name, advice}, line, message + sizeof MARK - 1);
        }
    }
    return mended;
}
