# Makes common/text/english.h from conf/english.tsv.
BEGIN {
    FS = "\t"
    print "/* Made from conf/english.tsv; change that file. */"
}

/^[a-z]/ {
    gsub(/["\\]/, "\\\\&", $2)
    print "#define ADR_ENGLISH_" toupper($1), ($2 ~ /^[0-9]+$/ ? $2 : "\"" $2 "\"")
}
