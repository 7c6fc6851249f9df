# Prints the value of the arithmetic in the environment's EXPRESSION, or fails and says why.
#
# awk's own evaluation will not do for a check. It takes `nan` or any other word for a variable
# that is zero, joins two numbers into one, reads "$missing - 1" as -1, and divides by zero.
# The operators are C's, and ^. A minus sign must touch what it negates.

function refuse(reason) {
    print reason >"/dev/stderr"
    exit 1
}

function finite(x) {
    if (sprintf("%g", x) !~ /^-?[0-9]/) refuse("a value is not finite")
    return x
}

function advance() {
    sub(/^[ \t]+/, "", rest)
    if (!match(rest, /^([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?/) &&
        !match(rest, /^([A-Za-z][A-Za-z0-9]*|[<>=!]=|&&|\|\|)/)) RLENGTH = 1
    token = substr(rest, 1, RLENGTH)
    rest = substr(rest, RLENGTH + 1)
}

function expect(wanted) {
    if (token != wanted) refuse("'" token "' is out of place")
    advance()
}

function call(name,    x, y) {
    expect("(")
    x = choice()
    if (name == "atan2") {
        expect(",")
        y = choice()
    }
    expect(")")
    if (name == "abs") return x < 0 ? -x : x
    if (name == "sqrt") return sqrt(x)
    if (name == "sin") return sin(x)
    if (name == "atan2") return atan2(x, y)
    return x
}

function operand(    first) {
    first = token
    if (first == "(") return call("")
    if (first !~ /^(\.?[0-9].*|abs|sqrt|sin|atan2|-|!)$/ || (first == "-" && rest ~ /^[ \t]/))
        refuse(first ~ /^[A-Za-z]/ ? "'" first "' is not a number" : "a number is missing")
    advance()
    if (first == "-") return -binary(RANK["^"])
    if (first == "!") return !operand()
    return finite(first ~ /^[a-z]/ ? call(first) : first + 0)
}

function apply(a, operator, b) {
    if (operator == "||") return a || b
    if (operator == "&&") return a && b
    if (operator == "==") return a == b
    if (operator == "!=") return a != b
    if (operator == "<") return a < b
    if (operator == "<=") return a <= b
    if (operator == ">") return a > b
    if (operator == ">=") return a >= b
    if (operator == "+") return a + b
    if (operator == "-") return a - b
    if (operator == "*") return a * b
    if (operator == "^") return a ^ b
    if (b == 0) refuse("division by zero")
    return operator == "/" ? a / b : a % b
}

function binary(least,    value, operator) {
    value = operand()
    while ((token in RANK) && RANK[token] >= least) {
        operator = token
        sub(/^[ \t]*\n/, "", rest)
        advance()
        value = finite(apply(value, operator, binary(RANK[operator] + (operator != "^"))))
    }
    return value
}

function choice(    condition, yes, no) {
    condition = binary(1)
    if (token != "?") return condition
    advance()
    yes = choice()
    expect(":")
    no = choice()
    return condition ? yes : no
}

BEGIN {
    levels = split("||;&&;== != < <= > >=;+ -;* / %;^", level, ";")
    for (i = 1; i <= levels; i++)
        for (j = split(level[i], operators, " "); j > 0; j--) RANK[operators[j]] = i
    rest = ENVIRON["EXPRESSION"]
    advance()
    result = choice()
    expect("")
    printf "%.17g\n", result + 0
}
