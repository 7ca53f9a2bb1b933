#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

@test "each compressor is read, joined or not, and Reddit's long window too" {
    twtok "$written" "$written" >expected
    for packer in bzip2 xz zstd 'zstd --long=31'; do
        { $packer <"$written" && $packer <"$written"; } | twtok | cmp - expected
    done
}

@test "archives nest, and what is no dump is passed over and counted" {
    mkdir day
    echo '{"text":"one"}' | bzip2 | tee day/.1.json.bz2.X1 >day/1.json.bz2
    echo '{"text":"two"}' | gzip >day/2.json.gz
    printf 'id,text\n3,three\n' >day/3.csv
    echo 'Read me' >day/README.txt
    echo 'window.YTD.direct_messages.part0 = [{"text":"a private matter"}]' >day/direct-messages.js
    tar --sort=name -cf day.tar day
    zip -q month.zip day.tar
    tar -czf all month.zip
    same "$(twtok --stats stats all | pick .text) $(pick .skipped_files <stats)" '"one" "two" "three" 3'
    zip -q notes.zip day/README.txt
    run -1 twtok notes.zip
    has "$output" 'notes.zip: the archive holds no dump'
}

@test "a cut or corrupt container yields every whole post, then a message and status 3" {
    seq -f 'post number %g.' 60000 >posts.txt
    for packer in 'bzip2 -1' xz zstd; do
        $packer <posts.txt >whole
        head -c $(($(wc -c <whole) * 3 / 4)) whole >short
        run -3 --separate-stderr twtok short
        has "$stderr" 'data is cut short'
        ((${#lines[@]} >= $({ ${packer% *} -dc <short 2>/dev/null || true; } | wc -l) && ${#lines[@]} > 1000))
        run -3 --separate-stderr twtok < <(cat whole && echo 'rubbish follows the end')
        has "$stderr" 'data is corrupt'
        same "${#lines[@]}" 60000
    done
    run -3 --separate-stderr twtok < <(tar -c posts.txt | head -c 100512)
    same "${#lines[@]}" "$(head -c 100000 posts.txt | wc -l)"
    run -3 --separate-stderr twtok < <(zip -q - posts.txt | head -c 50000)
    ((${#lines[@]} > 10000))
}

@test "an archive that is cut between members is not taken for whole" {
    echo one >1.txt
    echo two >2.txt
    for format in gnu pax ustar; do
        tar --format=$format -b 1 -cf whole.tar 1.txt 2.txt
        same "$(cat whole.tar whole.tar | twtok | pick .text)" '"one" "two" "one" "two"'
        for ((size = 512; size < $(wc -c <whole.tar) - 512; size += 512)); do
            run -3 twtok < <(head -c $size whole.tar)
            has "$output" 'cut short'
        done
    done
    zip -qX whole.zip 1.txt 2.txt
    run -3 --separate-stderr twtok < <(head -c 39 whole.zip)
    same "$(pick .text <<<"$output")" '"one"'
}

@test "a damaged member does not cost the members after it" {
    seq 5000 | bzip2 >whole # Piped to head, bzip2 may die of SIGPIPE.
    head -c 99 whole >1.bz2
    echo after >2.txt
    tar -cf both.tar 1.bz2 2.txt
    run -3 --separate-stderr twtok both.tar
    same "$(pick .text <<<"$output") $stderr" '"after" twtok: both.tar:1.bz2: the bzip2 data is cut short'
}

@test "nesting past the limit is refused, and the run goes on" {
    echo hello >deep
    for _ in 1 2 3 4; do tar -czf next deep && mv next deep; done
    same "$(twtok deep | pick .text)" '"hello"'
    gzip deep
    run -3 --separate-stderr twtok deep.gz "$sample"
    has "$stderr" 'nested more than 8 deep'
    same "${#lines[@]}" 12
}

@test "a zip that has lost a member's header is not taken for whole" {
    echo one >1.txt
    echo two >2.txt
    zip -qX whole.zip 1.txt 2.txt
    printf X | dd of=whole.zip bs=1 seek=39 conv=notrunc status=none
    run -3 --separate-stderr twtok whole.zip
    same "$(pick .text <<<"$output")" '"one"'
    has "$stderr" 'members may be missing'
}
