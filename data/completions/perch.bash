# shellcheck shell=bash
_perch() {
    mapfile -t COMPREPLY < <(perch complete "${COMP_WORDS[@]:1:COMP_CWORD}")
}
complete -o default -F _perch perch
