# Errors point at the line in the .dc file, whether the translator or the C compiler finds them.
source "$(dirname "$0")/../../lib.sh"

# refused PATTERN TEXT: TEXT is line 5, inside a node.
refused() {
    cat >a.dc <<END
readonly int shared;
node main { node f : root; init : { fire root; } when root : { } }
node f { node f : p, f : q[4]; cond c; int local;
/* */
$2
}
END
    run 1 nxdc -c a.dc
    has err "^a\.dc:5:([0-9]+:)? error: .*$1"
    [ ! -e a.o ] || fail "an object is left"
}
refused 'undefined_name.* undeclared' 'init : { local = 1; fire p; local = undefined_name; }'
has err '^a\.dc:5:37:'
refused 'no member named .missing' 'init : { p.in->missing = 1; }'
refused 'unknown type name' 'in : { mystery x; } init : { }'
refused 'unknown type name' 'mystery x; init : { }'
refused 'has no label r' 'init : { fire r; }'
refused 'has no label r' 'init : { } when r : { }'
refused 'c is a condition' 'init : { fire c; }'
refused 'takes one element' 'init : { fire q; }'
refused 'takes one element' 'init : { set q[0,1]; }'
refused 'takes one element' 'init : { fire q[0-3]; }'
refused 'takes one label' 'init : { fire p, q[0]; }'
refused 'without parentheses' 'init : { fire(p); }'
refused "write 'send result;'" 'init : { send; }'
refused 'returns no value' 'init : { return 1; }'
refused 'separate labels with commas' 'init : { } when p && c : { }'
refused 'size of a varies' 'in : { int n; } out : { int a[in->n]; } init : { sizeof out->a; }'
refused 'size of a varies' 'in : { int n; } out : { int a[in->n]; } init : { sizeof(q[1].out->a); }'
refused "'fire' belongs in a node's block" 'init : { } } void go(f_NODE p) { fire p;'
refused 'has no function main' 'init : { } } int main(void) {'
refused 'p takes no index' 'init : { set p[0]; }'
refused "expected 'result'" 'init : { send results; }'
refused "expected ';'" 'init : { fire p }'
refused "expected ':'" 'init { }'
refused "expected ';'" 'int x init : { }'
refused "found 'wen'" 'init : { } wen p : { }'
refused 'statements belong in a block' 'local = 1; init : { }'
refused "already has 'init'" 'init : { } init : { }'
refused 'already declared' 'cond p; init : { }'
refused 'already taken' 'int p; init : { }'
refused 'no node is named g' 'node g : r; init : { }'
refused 'main is the root' 'node main : r; init : { }'
refused 'index is outside q' 'init : { } when q[1-4] : { }'
refused 'runs backwards' 'init : { } when q[3-1] : { }'
refused 'expected indices' 'init : { } when q[1-] : { }'
refused 'indices are constants' 'init : { } when q[local] : { }'
refused 'must have 1 to 65536' 'cond d[0]; init : { }'
refused 'shared is read-only' 'init : { shared += 1; }'
refused 'size of b cannot use a' 'in : { int n, a[in->n], b[in->a[0]]; } init : { }'
refused 'size of a varies' 'in : { int n, a[in->n]; } init : { sizeof q[1].in->a; }'
refused 'only the first size' 'in : { int n; } out : { int a[in->n][in->n]; } init : { }'
refused 'needs a size' 'out : { int n, a[]; } init : { }'
refused "the '\{' on line 5 is still open" 'init : { add p.out); }'
refused 'no-break space' $'init\xc2\xa0: { }'
refused "stray character '–'" 'init : { } when q[0–3] : { }'
refused 'brackets nest more than 256' "init : $(printf '{%.0s' {1..300})"
refused 'statements nest more than 256' "init : { $(printf 'if (1) %.0s' {1..300}); }"

echo 'node f { in : { int *v; } init : { } }' >a.dc
run 1 nxdc a.dc
has err '^a\.dc:1: warning: v is a pointer'
has err "error: there is no 'node main'"

# Globals that are taken for shared are named, and no others.
run 0 nxdc -c "$HERE/programs/sharing.dc"
sed 's/.*sharing.dc://; s/[,;].*//' err >warnings
is warnings <<'END'
11: warning: best is read-only
10: warning: main sets table on processor 0 only
29: warning: main sets size on processor 0 only
END

run 2 nxdc
has err '^Usage: nxdc'
run 2 nxdc a.dc -o a.dc
has a.dc 'node f'
run 1 nxdc absent.dc
has err 'absent\.dc: No such file'
