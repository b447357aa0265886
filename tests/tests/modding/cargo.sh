#!/bin/sh
# Stands in for `cargo build`. The crate's src/lib.rs holds the path of the library to "build", or else an error.
# While the file `hold` exists, a build that has read its source does not end.
source=$(cat src/lib.rs)
echo "read $source" >&2
while [ -e hold ]; do sleep 0.01; done
if [ ! -f "$source" ]; then
    echo "error: $source" >&2
    exit 101
fi
library="$PWD/target/debug/${source##*/}"
mkdir -p target/debug
cp "$source" target/draft
mv target/draft "$library"
printf '{"reason": "compiler-artifact", "target": {"kind": ["cdylib"]}, "filenames": ["%s"]}\n' "$library"
