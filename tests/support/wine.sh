# shellcheck shell=bash disable=SC2154 # shell.sh sets the variables

# under_wine COMMAND...: runs it in the chroot, where `wine` then starts programs in a new prefix.
under_wine() {
    # shellcheck disable=SC2016 # the inner shell expands these
    WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' HOME=$scratch \
        "$checkout/scripts/in-trixie" bash -uc '
            # The server is that of this prefix alone.
            trap "wineserver --kill; wineserver --wait" EXIT
            # Otherwise it may be shutting down just as the next program connects.
            mkdir "$WINEPREFIX" && wineserver --persistent
            wineboot --init >/dev/null 2>&1
            "$@"
        ' wine "$@"
}
