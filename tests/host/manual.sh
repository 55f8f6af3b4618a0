#!/bin/bash
# The man page, the manual and the completion keep up with the command.
# shellcheck source=tests/host/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=plugins/host/command/completion.bash
source "$root/plugins/host/command/completion.bash"

etwkit=$build/etwkit
sed 's/\\-/-/g' "$root/docs/etwkit.1" >man-page
for word in $(_etwkit_section "$etwkit" Commands) $(_etwkit_options "$etwkit" | cut -d ' ' -f 1); do
    expect "^\.B.* $word( |$)" cat man-page
done
for limit in $("$etwkit" --help | sed -n '/^Limits:/,/^$/s/^  \([^ ]\{1,\}\).*/\1/p'); do
    expect "^\| \`${limit%=*}\` \| ${limit#*=} \|" cat "$root/docs/command.md"
done

# completes EXPECTED WORD...
completes() {
    COMP_WORDS=("$etwkit" "${@:2}")
    COMP_CWORD=$(($# - 1))
    (set +eu && _etwkit "$etwkit" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" &&
        [[ ${COMPREPLY[*]} == "$1" ]]) || fail "completing '${*:2}' does not give '$1'"
}

completes plugins plu
completes --format plugins --fo
completes 'text json' plugins --format ''
completes never --color n
completes memory= plugins --limit mem
completes '' --plugin ''
