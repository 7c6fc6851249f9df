# What `nxrun --gdb` has gdb do: stop in the node's main, and leave when the node has ended.
set breakpoint pending on
set print thread-events off
set print inferior-events off

define hook-stop
    with language c -- set $node_has_ended = !$_isvoid($_exitcode)
    if $node_has_ended
        quit
    end
end

# The first main is the board's. It loads the program, which has the second.
tbreak main
commands
    silent
end
run
tbreak main
continue
