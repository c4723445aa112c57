#!/usr/bin/env bash
# Lays out the voices model's real data in WORK/voices.
#   data.sh SHARED_DATA WORK
set -euo pipefail
here=$(dirname "$0") shared=$(realpath "$1")/meetings work=$2
out=$work/voices clones=${CLONES:-$work/clones}
source "$here/../clones.sh"
[ ! -e "$out" ] || exit 0
rm -rf "$out.part"
out=$out.part
mkdir -p "$out"/{train/{people,noise,music,conversations},tune/conversations,test/{conversations,music}}

# unpack REPO COMMIT PATTERN leaves the files whose paths match in $out/files.
unpack() {
    local git=(git --git-dir="$clones/${1/\//+}" -c core.quotepath=off)
    from_repository "$1" "$2" "" >/dev/null
    rm -rf "$out/files" && mkdir "$out/files"
    "${git[@]}" ls-tree -r --name-only "$2" | grep -E "$3" >"$out/paths"
    export GIT_INDEX_FILE=$(realpath "$out")/index
    "${git[@]}" read-tree "$2"
    "${git[@]}" --work-tree="$out/files" checkout-index --stdin <"$out/paths" 2>/dev/null ||
        echo "data.sh: some files of $1 cannot be read" >&2
    unset GIT_INDEX_FILE
}

# Common Voice's tables begin with the speaker and the clip's name. Clips that they do not list are left out.
sort_common_voice() {
    find "$out/files" -name '*.[ct]sv' -exec cat {} + | awk -F'[,\t]' 'length($1) == 128 { print $2, substr($1, 1, 16) }' >"$out/speakers"
    find "$out/files" -name '*.mp3' -size +2k | sort |
        awk -F/ 'NR == FNR { split($0, f, " "); who[f[1]] = f[2]; next } $NF in who && ++n[who[$NF]] <= 20 { print who[$NF], $0 }' "$out/speakers" - |
        while read -r speaker clip; do mkdir -p "$out/train/people/$speaker" && mv "$clip" "$_"; done
}

tail -n +2 "$here/sources.tsv" | while IFS=$'\t' read -r repo commit kind _ paths; do
    unpack "$repo" "$commit" "$paths"
    case $kind in
    common-voice) sort_common_voice ;;
    folders) mv "$out"/files/*/* "$out/train/people" ;;
    *) find "$out/files" -type f -size +2k -exec mv -t "$out/train/$kind" {} + ;;
    esac
done

# music FOLDER PACKAGE...
music() {
    local folder=$1 package
    shift
    for package; do
        rm -rf "$out/files" && mkdir "$out/files"
        (cd "$out/files" && apt-get -qq download "$package" 2>/dev/null && dpkg -x ./*.deb .)
        find "$out/files" -name '*.ogg' -size +300k | sort | cat -n | while read -r number file; do
            ! ffprobe -v quiet "$file" || mv "$file" "$folder/$package-$number.ogg"
        done
    done
}
music "$out/train/music" wesnoth-1.16-music hyperrogue-music drascula-music fretsonfire-songs-muldjord
music "$out/test/music" singularity-music fretsonfire-songs-sectoid

# No AMI speaker is in two of these.
cp --no-preserve=mode "$shared"/audio/ami_trn0[0-478].* "$out/train/conversations"
cp --no-preserve=mode "$shared"/audio/ami_trn0[569].* "$out/tune/conversations"
cp --no-preserve=mode "$shared"/audio/{ami_dev0?,sample,four_speakers}.* "$out/test/conversations"
rm -rf "$out"/{files,paths,index,speakers}
mv "$out" "${out%.part}"
