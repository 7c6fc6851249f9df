# Usage: awk -f same.awk SHOWN PRINTED
# Whether a command printed what the manual shows. Another GCC moves times a little, so a number may
# differ by 3% or by one in its last place. "..." stands for all the rest.
function same_word(shown, printed,    unit, gap) {
    if (shown !~ /^[0-9.]+%?,?$/ || printed !~ /^[0-9.]+%?,?$/) return shown == printed
    unit = match(shown, /\.[0-9]+/) ? 10 ^ (1 - RLENGTH) : shown + 0 > 20
    gap = shown - printed
    return (gap < 0 ? -gap : gap) <= 0.03 * shown + 1.01 * unit
}

FILENAME == ARGV[1] { shown[++count] = $0; next }
!NF || /^[a-z]+: [0-9]+ of [0-9]+ runs$/ { next }
shown[seen + 1] == "..." { seen = count; exit }
{
    differs = differs || split(shown[++seen], words) != NF
    for (i = 1; i <= NF; i++) differs = differs || !same_word(words[i], $i)
}
END { exit differs || seen != count }
