# shellcheck shell=bash
# Completion for etwkit. All it knows comes from the help, so it follows the installed plugins.

# The first word of each entry under a heading of the help.
_etwkit_section() {
    "$1" --help | sed -n "/^$2:/,/^\$/s/^  \([^ =]\{1,\}=\{0,1\}\).*/\1/p"
}

# A command's options, one to a line, each with its text.
_etwkit_options() {
    "$@" --help 2>/dev/null | sed -z 's/\n \{4,\}/ /g' | sed -n 's/^  \(-., \)\{0,1\}-/-/p'
}

_etwkit() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 commands word words command=()
    commands=$(_etwkit_section "$program" Commands)
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -n $word && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            command=("$word")
            break
        fi
    done

    local options option='' choices=': (([^ ,]+, )+[^ ,]+)( \(|$)'
    options=$(_etwkit_options "$program" "${command[@]}")
    [[ $previous =~ ^-[-a-zA-Z0-9]+$ ]] && option=$(grep -e "^$previous [^ ]" <<<"$options")

    if [[ $option == "--limit NAME="* ]]; then
        words=$(_etwkit_section "$program" Limits)
        compopt -o nospace 2>/dev/null
    elif [[ $option =~ $choices ]]; then
        words=${BASH_REMATCH[1]//,/}
    elif [[ $current == -* ]]; then
        words=$(cut -d ' ' -f 1 <<<"$options")
    elif [[ -z $option && ${command[0]:-help} == help ]]; then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _etwkit etwkit
