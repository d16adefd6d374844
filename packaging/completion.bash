# shellcheck shell=bash
# This file completes the command line of every Terrarium program. It takes the words from the
# program's --help, so they are never out of date.

# _terrarium_section PROGRAM HEADING
# Prints the first word of each entry under the headings that match.
_terrarium_section() {
    "$1" --help 2>/dev/null |
        sed -n "/^$2.*:\$/,/^\$/ s/^  \([a-z-][a-z_-]*\).*/\1/p" | sort -u
}

_terrarium_games() {
    terrarium-server --help 2>/dev/null | sed -n 's/ options, for --set:$//p' | tr '[:upper:]' '[:lower:]'
}

# _terrarium_settings PROGRAM
# Prints the games' options. Where there are rooms, it adds the rooms' own, which --help gives in prose.
_terrarium_settings() {
    _terrarium_section terrarium-server '.* options, for --set'
    [[ $1 == *-sim ]] ||
        terrarium-server --help 2>/dev/null | sed -n 's/.* \([a-z_]\+\)=[0-9]\+: .*/\1/p'
}

_terrarium() {
    local program=$1 typed=$2 previous=$3 words='' suffix=''
    case ${program##*/}:$previous in
    terrarium:play) words=$(_terrarium_section "$program" Games) ;;
    *:--game) words=$(_terrarium_games) ;;
    *:--set | *:--sweep) words=$(_terrarium_settings "$program") suffix='=' ;;
    *:--preset) words=$("$program" --help | sed -n 's/^  Presets: //p') ;;
    *:--option) words=$(_terrarium_section "$program" 'Configuration keys') suffix='=' ;;
    *:admin) words=$(_terrarium_section "$program" 'Admin commands') ;;
    *)
        if [[ $typed == -* ]]; then
            words=$(_terrarium_section "$program" Options)
        elif ((COMP_CWORD == 1)); then
            words=$("$program" --help | sed -n '1,/^$/ s/^ \+\(or:  \)\?terrarium[a-z-]* \(\[.*\] \)\?\([a-z]\+\) .*/\3/p')
            [[ $program != *-sim ]] || words+=" $(_terrarium_games)"
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -S "$suffix" -- "$typed")
    [[ -z $suffix ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _terrarium terrarium terrarium-server terrarium-bot terrarium-sim
