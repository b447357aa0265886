#!/bin/sh
# Stands in for every program on the made-up machine at $M, by the name of the link that leads here.
name=${0##*/}

record() { echo "$*" >>"$M/calls"; }
show() { while IFS= read -r line || [ -n "$line" ]; do printf '%s\n' "$line"; done <"$M/$1"; }
installed() { for package in $(show installed); do [ "$package" = "$1" ] && return 0; done; return 1; }
# A file such as `apt-get-update.status` makes that call fail.
finish() { if [ -e "$M/$1.status" ]; then exit "$(show "$1.status")"; fi; }

case "$name $1" in
"id -u") show uid ;;
"dpkg-query "*) finish dpkg-query ;;
"pkg-config --exists") case $2 in alsa) installed libasound2-dev ;; *) installed "$2-dev" ;; esac ;;
"cc -print-file-name="*)
    file=${1#*=}
    case $file in
    libvulkan.so.1) package=libvulkan1 ;;
    libxkbcommon-x11.so.0) package=libxkbcommon-x11-0 ;;
    libX11-xcb.so.1) package=libx11-xcb1 ;;
    libXcursor.so.1) package=libxcursor1 ;;
    libXi.so.6) package=libxi6 ;;
    esac
    if installed "$package"; then echo "/usr/lib/$file"; else echo "$file"; fi
    ;;
"sudo "*) record sudo && exec "$@" ;;
"apt-get "*)
    echo "apt-get is running"
    record apt-get "$@"
    finish "apt-get-$1"
    printf '\n%s' "$@" >>"$M/installed"
    ;;
"cargo metadata") show metadata ;;
"cargo "*)
    task=$1
    shift 3 # the task, and the manifest's path
    record ${KEEL_TEST_BUILT:+KEEL_TEST_BUILT=$KEEL_TEST_BUILT} ${KEEL_DIST:+KEEL_DIST=$KEEL_DIST} cargo "$task" "$@"
    finish "cargo-$task"
    ;;
"keel "*) record keel "$@" && finish keel ;;
*) exit 127 ;;
esac
