# Sourced. Links the stills of one part, or only the first of each source, into a folder with a folder per class.
stills() {
    local part=$1 most=$2 folder=$work/stills/$1-$2
    rm -rf "$folder"
    for source in "$(realpath "$work/$part")"/{no-share,deck,demo,other}/*; do
        local target=$folder/$(basename "$(dirname "$source")")/$(basename "$source")
        mkdir -p "$target"
        find -L "$source" -type f | LC_ALL=C sort | sed -n "1,${most}p" | xargs -r -d '\n' ln -st "$target"
    done
    echo "$folder"
}

shared=$(stills test-shared 999) gathered=$(stills test 999)
