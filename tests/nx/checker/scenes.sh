# What --check must say of each scene of programs/mistakes.c and period/mistakes.f, on 4 nodes.
# <MARK> is the line with that comment, and a scene that needs options has them after its name.
source "$(dirname "$0")/../../lib.sh"

early='the buffer of an irecv before its wait'
changed='changed the buffer of an isend before its wait'
long='gave a length of 41 bytes for a buffer of 40'
SCENES="\
read_element|nodes 0-3 read $early, at <read_element>; the irecv is at <irecv>
write_element|nodes 0-3 wrote to $early, at <write_element>; the irecv is at <irecv>
read_in_loop|nodes 0-3 read $early, at <read_in_loop>; the irecv is at <irecv>
read_in_nest|nodes 0-3 read $early, at <read_in_nest>; the irecv is at <irecv of row>
read_in_search|nodes 0-3 read $early, at <read_in_search>; the irecv is at <irecv of row>
read_by_library|nodes 0-3 read $early, at <read_by_library>; the irecv is at <irecv>
read_by_printf|nodes 0-3 read $early, at <read_by_printf>; the irecv is at <irecv>
read_by_print|nodes 0-3 read $early, at <read_by_print>; the irecv is at <irecv>
read_by_blas|nodes 0-3 read $early, at <read_by_blas>; the irecv is at <irecv>
read_by_send|nodes 0-3 read $early, at <read_by_send>; the irecv is at <irecv>
write_by_receive|nodes 0-3 wrote to $early, at <write_by_receive>; the irecv is at <irecv>
read_scalar|nodes 0-3 read $early, at <read_scalar>; the irecv is at <irecv of scalar>
free_early|nodes 0-3 freed $early, at <free_early>; the irecv is at <irecv of block>
spin --time-limit 0.01|nodes 0-3 read $early, at <spin>; the irecv is at <irecv of flag>
change_element|nodes 0-3 $changed, at <change_element>; the isend is at <isend>
change_in_loop|nodes 0-3 $changed, at <change_in_loop>; the isend is at <isend>
change_member|nodes 0-3 $changed, at <change_member>; the isend is at <isend of structure>
change_unseen|nodes 0-3 had changed the buffer of an isend when it came to its wait, at <wait for isend>; the isend is at <isend>
forget_send|nodes 0-3 never waited for an isend, at <forget_send>
forget_receive|nodes 0-3 never waited for an irecv, at <forget_receive>
wait_twice|nodes 0-3 gave msgwait an id that it had already waited for, at <wait_twice>; that was at <first wait>
unreceived|node 0 sent a message of type 5 that node 1 never received, at <unreceived>
cut_short|node 1 failed in crecv: the message of type 1 from node 0 has 80 bytes, and the buffer holds 40, at <cut_short>
lose_forced|node 0 sent a message of force type 1073741824 that was lost, since node 1 had no receive posted, at <lose_forced>
beyond_static|nodes 0-3 $long, at <pass_on>
beyond_block|nodes 0-3 $long, at <pass_on>
beyond_local|nodes 0-3 $long, at <beyond_local>
beyond_reduction|nodes 0-3 gave a length of 48 bytes for a buffer of 40, at <beyond_reduction>
other_operation|node 3 called gdhigh on 16 bytes, at <other_operation>; node N called gdsum on 16 bytes, at <usual operation>
other_length|node 3 called gdsum on 24 bytes, at <other_length>; node N called gdsum on 16 bytes, at <other_length>
other_function|node 3 called gopf on 8 bytes with another function, at <other_function>; node N called gopf on 8 bytes, at <other_function>
other_lengths|node 3 called gcolx on 40 bytes with other lengths, at <other_lengths>; node N called gcolx on 40 bytes, at <other_lengths>
skip_operation|node 3 ended without a global operation; node N called gsync, at <skip_operation>
head_to_head|nodes 0-3 got past csend only because its message of 1600 bytes was buffered, at <head_to_head>
out_of_order|node 0 got past csend only because its message of 1600 bytes was buffered, at <out_of_order>"

# placed SOURCE TEXT: the text with each <MARK> replaced by its file and line.
placed() {
    local text=$2 line
    while [[ $text =~ \<([a-z_ ]+)\> ]]; do
        line=$(grep -nE "(/\* ${BASH_REMATCH[1]} \*/|! ${BASH_REMATCH[1]})\$" "$1" | cut -d: -f1)
        text=${text/"${BASH_REMATCH[0]}"/$(basename "$1"):$line}
    done
    echo "$text"
}

# play COUNT SOURCE [OPTION...]: ./mistakes has COUNT of the scenes. Each wrong one is caught, with
# nothing else, and each right one runs just as it does unchecked.
play() {
    local count=0 scene expected options
    while IFS='|' read -r scene expected; do
        read -r scene options <<<"$scene"
        grep -qE "\($scene\)|'$scene'" "$2" || continue
        count=$((count + 1))
        # shellcheck disable=SC2086
        run 1 nxrun -n 4 "${@:3}" $options --check ./mistakes "$scene" wrong </dev/null
        [ "$scene" = cut_short ] || sed -i '/^nxrun: mistake: /!d' err
        sed -E 's/^nxrun: (mistake: )?//; s/; node [0-2] called/; node N called/' err >said
        placed "$2" "$expected" | is said
        unchanged 0 "${@:3}" ./mistakes "$scene" right
    done <<<"$SCENES"
    [ $count = "$1" ] || fail "$count scenes were played, not $1"
}

# unchanged STATUS ARGUMENT...: --check changes nothing that a run on 4 nodes prints.
unchanged() {
    run "$1" nxrun -n 4 "${@:2}" </dev/null
    cat out err >plain
    run "$1" nxrun -n 4 --check "${@:2}" </dev/null
    cat out err | is plain
}
