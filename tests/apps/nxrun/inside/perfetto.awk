# Prints what Perfetto's importer of JSON would count as errors, by the names of its statistics.
# It is a model of that importer's rules, and takes "TIME RANK PHASE THREAD DURATION ID" in the
# importer's order: see `imports` in scenes.sh. Times are nanoseconds.
#
# Each thread has a stack of slices. A slice that began with B has no end (-1) until its E.
function report(name) {
    print name " on thread " thread " at " time
}

# Takes off the slices that are over, before one of this duration begins.
function close_slices(duration,    i, is_under_open) {
    for (i = depth[thread]; i > 0; i--) {
        if (end[thread, i] < 0) {
            is_under_open = 1
        } else if (is_under_open) {
            if (time > end[thread, i]) {
                report("misplaced_end_event")
                depth[thread] = i - 1
                is_under_open = 0
            }
        } else if (end[thread, i] < time ||
                   (end[thread, i] == time && (begin[thread, i] < time || duration))) {
            depth[thread]--
        } else if (duration > 0 && time + duration > end[thread, i]) {
            report("slice_spill_overlapping_complete_event")
            return 0
        }
    }
    return 1
}

function open_slice(duration) {
    if (!close_slices(duration)) {
        return
    }
    if (depth[thread] >= 512) {
        report("slice_max_depth_exceeded")
        return
    }
    begin[thread, ++depth[thread]] = time
    end[thread, depth[thread]] = duration < 0 ? -1 : time + duration
}

{ time = $1; phase = $3; thread = $4 }
phase != "M" && (time < 0 || thread < 0 || (phase == "X" && $5 < 0)) { report("json_parser_failure") }
phase == "X" { open_slice($5) }
phase == "i" { open_slice(0) }
phase == "B" { open_slice(-1) }
phase == "E" && close_slices(-1) && depth[thread] && end[thread, depth[thread]] < 0 { depth[thread]-- }
phase ~ /^[sf]$/ && $6 < 0 { report("flow_invalid_id") }
phase == "s" && !depth[thread] { report("flow_no_enclosing_slice") }
phase == "s" && started[$6]++ { report("flow_duplicate_id") }
phase == "f" && !started[$6] { report("flow_end_without_start") }
