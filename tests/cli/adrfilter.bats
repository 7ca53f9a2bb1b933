#!/usr/bin/env bats
# shellcheck disable=SC2154 # common.bash and bats set the variables.
load common

report='Zoloft gave me a terrible headache'

verdicts() {
    adrfilter --keep-all "$@" | pick '.rejected[0] // "kept"'
}

@test "twtok --require-drug drops just what the drug gate would" {
    {
        jq -nc '{id: ("1", "2"), text: "what a day"}, {id: "3", text: "so dizzy", drug: "Zoloft"},
            {id: "4", text: "#adderallproblems"}, {id: "5", text: "gabapentine again"}, {id: "6", text: "ruxandil!"}'
        echo '{"delete":{"status":{"id_str":"7"}}}'
    } >in
    printf 'substance\tname\nruxandil\truxandil\n' >own.tsv
    twtok --require-drug -s terms.drugs=own.tsv in >early
    same "$(pick .id <early)" '"3" "4" "5" "6" "7"'
    diff <(twtok in | adrfilter -s terms.drugs=own.tsv -s adrfilter.threshold=0) \
        <(adrfilter -s terms.drugs=own.tsv -s adrfilter.threshold=0 early)
}

@test "the language gate compares the primary subtag, and unknown passes" {
    for lang in '"en-GB"' '"EN"' null '"und"' '"zxx"' '"qme"' '"es"' '"enm"'; do
        echo "{\"text\":\"$report\",\"lang\":$lang}"
    done >in
    same "$(adrfilter in | pick .lang)" '"en-GB" "EN" null "und" "zxx" "qme"'
    same "$(adrfilter -s 'adrfilter.languages=[]' in | wc -l)" 8
}

@test "the drug gate knows misspellings and drugs given in the record" {
    {
        posts 'this weather gave me a terrible headache' 'zolofft gave me a terrible headache'
        echo '{"text":"this gave me a terrible headache","drugs":[{"substance":"x"}]}'
    } >in
    same "$(verdicts <in)" '"adrfilter:drug" "kept" "kept"'
    same "$(verdicts -c webradr -s adrfilter.threshold=0 <in)" '"kept" "kept" "kept"'
}

@test "both engines rank a report above an advert" {
    for profile in default webradr; do
        posts "$report" 'Buy Viagra online, best price http://t.co/a' | verdicts -c $profile >out
        same "$(cat out)" '"kept" "adrfilter:relevance"'
    done
}

@test "serious terms and special situations bypass the score" {
    posts 'Keppra: anaphylaxis' 'Keppra overdose' 'Keppra: headache' >in
    same "$(verdicts -s adrfilter.threshold=1 <in)" '"kept" "kept" "adrfilter:relevance"'
    same "$(adrfilter -s adrfilter.threshold=1 -s adrfilter.bypass=false in)" ""
}

@test "a long post scores as its best window" {
    talk=$(repeat 60 'The match starts at noon and tickets are on sale at the gate. ')
    same "$(pipe <<<"$talk $report. $talk" | pairs)" sertraline=headache
}

@test "the score does not depend on which drug is named" {
    same "$(posts "$report" "${report/Zoloft/valproic acid}" | adrfilter | jq -sc 'map(.relevance | numbers) | [length, first == last]')" '[2,true]'
}

@test "both orders of adrfilter and adrner give the same cases, also with a user's dictionary" {
    printf 'name\tsubstance\nGlimmerex\tglimmerine\n' >drugs.tsv
    printf 'name\tterm\nthe wobbles\tVertigo\n' >events.tsv
    { twtok "$written" "$sample" && posts 'Glimmerex gave me the wobbles so bad'; } >in
    for profile in default webradr; do
        printf 'extends: %s\nterms: {drugs: [drugs.tsv], events: [events.tsv]}\n' $profile >mine.yaml
        export ADRPIPE_CONFIG=$PWD/mine.yaml
        adrfilter in | adrner | adrrel >cases
        adrner in | adrfilter | adrrel | cmp - cases
        same "$(tail -n 1 cases | pairs)" glimmerine=vertigo
    done
}

@test "marks are replaced by a second run, and dropped without --keep-all" {
    posts "$report" | adrfilter --keep-all -s adrfilter.threshold=1 >marked
    same "$(adrner --keep-all marked | adrrel --keep-all | pick '[.rejected, (.relations | length)]')" \
        '[["adrfilter:relevance"],1]'
    same "$(verdicts <marked)" '"kept"'
    for program in twtok adrfilter adrner adrrel; do
        same "$($program marked)" ""
    done
}

# Whether each record passes the language gate.
in_language() {
    adrfilter --keep-all "$@" | pick '.rejected != ["adrfilter:language"]'
}

@test "an untagged post that is plainly in another language is dropped" {
    posts 'Desde que tomo Zoloft no puedo dormir' 'Seit ich Zoloft nehme habe ich Kopfschmerzen' 'le Zoloft me donne des vertiges' \
        'minum zoloft bikin pusing terus' 'После Zoloft болит голова' 'Zoloftを飲んでから頭が痛い' 'Zoloft başımı döndürüyor' >foreign
    same "$(in_language <foreign)" 'false false false false false false false'
    same "$(jq -c '.lang = "und"' foreign | in_language)" 'false false false false false false false'
    head -n 1 foreign >one
    same "$(jq -c '.lang = "en"' one | in_language)" true
    same "$(in_language -s adrfilter.languages=en-GB,en-US <one)" false
    for option in '-s adrfilter.languages=' '-s adrfilter.languages=en,nl' '-c webradr'; do
        # shellcheck disable=SC2086 # Each is two words.
        same "$option $(in_language $option <one)" "$option true"
    done
}

@test "English that is short, slangy, all drug names or partly foreign passes" {
    posts zoloft 'dat xanax got me ded af ya dig' 'lamotrigine quetiapine aripiprazole vortioxetine' 'OD on ED med' 'xanax in LA, CA' \
        'déjà vu on topamax' 'ｚｏｌｏｆｔ ｒａｓｈ ａｇａｉｎ' 'prozac ¯\_(ツ)_/¯ 😴😴😴' 'la la la la ambien' \
        'Zoloft gave me a bad rash and hives, por favor que hago' >english
    same "$(in_language <english)" 'true true true true true true true true true true'
}

@test "an engine that the settings allow but adrfilter lacks is refused" {
    mkdir data
    ln -s "$source_root"/conf/* data
    rm data/settings.yaml
    sed 's/choices: \[indicator,/& forgotten,/' "$source_root/conf/settings.yaml" >data/settings.yaml
    ADRPIPE_DATA=$PWD/data run -2 adrfilter -s adrfilter.engine=forgotten /dev/null
    has "$output" 'no engine called forgotten'
}
