#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash sets the variables.
# The check that keeps the folders of common/ on their floors.

load common

# usage: includes FILE HEADER
includes() {
    mkdir -p "tree/${1%/*}" tree/common tree/filters
    echo "#include \"$2\"" >>"tree/$1"
}

@test "an include may point down or sideways, but not in a circle" {
    includes common/record/a.c json/reader.h
    includes common/json/a.c text/utf8.h
    includes filters/one/main.c stage/stage.h
    "$source_root/build-aux/check-floors" tree
    includes common/text/a.c math/simd.h
    includes common/math/a.c json/reader.h
    run -1 "$source_root/build-aux/check-floors" tree
    has "$output" loop
}

@test "an include may not point up, nor into another program" {
    includes common/text/a.c record/post.h
    includes common/attic/a.c base/str.h
    includes filters/one/main.c two/engine.h
    run -1 "$source_root/build-aux/check-floors" tree
    has "$output" 'common/text/a.c:1: floor 1 includes record/post.h, which is on floor 3'
    has "$output" 'common/attic has no floor'
    has "$output" 'two/engine.h is neither'
}
